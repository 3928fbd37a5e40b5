(ns triloop.model.draft
  "What a server replied, in any protocol, made into a clean reply. Past here are no quirks.

  A draft is a reply in the chat form, not yet checked: its `:content`, `:calls`, `:usage`, and a
  `:finish` of answer, truncated or refused. `:echoed` has the keys, such as reasoning, that stay
  with the message and go back to the server. `:parts` are the reply in its protocol's own form,
  if there are thoughts among them."
  (:require
   [triloop.model.calls :as calls]
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [providers]]
   [triloop.support.json :refer [as-object as-string]]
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

(def ^:private finishes
  (for [[finish words] (:finish_reasons providers)] [finish (re-pattern words)]))

(defn finish-of
  "Goes by the words in a finish reason, as every server has its own. Throws a failure."
  [given usage]
  (let [reason (text/lower (as-string given))
        finish (some (fn [[finish words]] (when (re-find words reason) finish)) finishes)]
    (case finish
      nil "answer"
      ("truncated" "refused") finish
      (throw (stop/failure (if (= finish "overflow") "context_overflow" "bad_reply")
                           (say :error.finish_reason {:reason (text/excerpt reason)})
                           {:temporary? (= finish "interrupted") :usage usage})))))

(defn check-parts
  "Throws a failure for an image, a server's own tool or the like, rather than drop it."
  [parts known usage]
  (when-let [kind (first (remove (conj (set known) "") (map (comp as-string :type) parts)))]
    (throw (stop/failure "unsupported_part" (say :error.part {:kind (text/excerpt kind)})
                         {:usage usage}))))

(defn usage-of
  "Each kind of token is the sum of the counts with these names, where they can be believed."
  ([reported] (usage-of reported [:prompt_tokens] [:completion_tokens]))
  ([reported prompt completion]
   (let [believable? #(and (integer? %) (<= 0 % Integer/MAX_VALUE))
         total (fn [ks] (long (reduce + (filter believable? (map #(% (as-object reported)) ks)))))]
     {:prompt_tokens (total prompt) :completion_tokens (total completion)})))
