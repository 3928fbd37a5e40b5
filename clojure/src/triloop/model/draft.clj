(ns triloop.model.draft
  "What a server replied, in any protocol, made into a clean reply. Past here are no quirks.

  A draft is a reply in the chat form, not yet checked: its `:content`, `:calls`, `:usage`, and a
  `:finish` of answer, truncated or refused. `:echoed` has the keys, such as reasoning, that stay
  with the message and go back to the server."
  (:require
   [triloop.conversation :as conversation]
   [triloop.model.calls :as calls]
   [triloop.stop :as stop]
   [triloop.support.json :refer [as-object]]
   [triloop.support.text :as text :refer [say]]))

(defn- message [{:keys [content echoed]} stored-calls]
  (when (or (seq stored-calls) (not (text/blank? content)))
    (merge {:role "assistant" :content content}
           echoed
           (when (seq stored-calls) {:tool_calls stored-calls}))))

(defn clean
  "Gives `:message`, `:calls`, `:finish` and `:usage`. Throws if the draft cannot be acted on."
  [{:keys [finish usage] :as draft} history]
  (let [wanted (when-not (= finish "refused") (:calls draft))
        calls (calls/clean wanted history (= finish "truncated"))
        message (message draft (mapv :stored calls))]
    (when (and (nil? message) (= finish "answer"))
      (throw (stop/failure "bad_reply" (say :error.empty) {:temporary? true :usage usage})))
    {:message message :calls calls :finish finish :usage usage}))

(defn usage-of
  "The counts of prompt and completion tokens, where they can be believed."
  [reported]
  (into {} (for [kind (keys conversation/no-tokens)
                 :let [n (kind (as-object reported))]
                 :when (and (integer? n) (<= 0 n Integer/MAX_VALUE))]
             [kind (long n)])))
