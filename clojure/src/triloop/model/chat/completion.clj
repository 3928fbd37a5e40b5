(ns triloop.model.chat.completion
  "From whatever a server sent to a clean reply. Past here, no provider has quirks."
  (:require
   [clojure.string :as str]
   [triloop.conversation :as conversation]
   [triloop.model.calls :as calls]
   [triloop.model.reasoning :as reasoning]
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [providers]]
   [triloop.support.json :as json :refer [as-object as-objects as-string]]
   [triloop.support.schema :as schema]
   [triloop.support.text :as text :refer [say]]))

(defn unusable
  "The server sent this body in place of a completion."
  [body]
  (ex-info "unusable reply" {::unusable body}))

(defn first-choice
  "Of a completion or a chunk of one. Either can hold an error, even under a 200."
  [completion]
  (let [choice (first (as-objects (:choices completion)))]
    (doseq [error [(:error completion) (:error choice)]
            :when (or (seq (as-object error)) (seq (as-string error)))]
      (throw (unusable (json/encode {:error error}))))
    choice))

(defn text-of
  "Content is a string, a list of parts, or nothing."
  [content]
  (cond
    (string? content) content
    (vector? content) (str/join (for [part (as-objects content) :when (= "text" (:type part))]
                                  (as-string (:text part))))))

(defn- usage-of [completion]
  (into {} (for [kind (keys conversation/no-tokens)
                 :let [n (kind (as-object (:usage completion)))]
                 :when (and (integer? n) (<= 0 n Integer/MAX_VALUE))]
             [kind (long n)])))

(defn- finish-of [choice usage]
  (let [reason (text/lower (as-string (:finish_reason choice)))
        finish (get-in providers [:finish_reasons (keyword reason)] "answer")
        message #(say :error.finish_reason {:reason reason})]
    (case finish
      "interrupted" (throw (stop/failure "bad_reply" (message) {:temporary? true :usage usage}))
      "overflow" (throw (stop/failure "context_overflow" (message) {:usage usage}))
      finish)))

(defn- message [sent content stored-calls]
  (when (or (seq stored-calls) (not (text/blank? content)))
    (merge {:role "assistant" :content content}
           (json/without-nils (select-keys sent (conj reasoning/reasoning-keys :extra_content)))
           (when (seq stored-calls) {:tool_calls stored-calls}))))

(defn clean
  "Gives `:message`, `:calls`, `:usage` and a `:finish` of answer, truncated or refused.
  Throws if the completion cannot be acted on."
  [completion request]
  (let [choice (or (not-empty (first-choice completion))
                   (throw (unusable (json/encode completion))))
        usage (usage-of completion)
        sent (as-object (:message choice))
        finish (finish-of choice usage)
        [finish content] (if (text/blank? (as-string (:refusal sent)))
                           [finish (text-of (:content sent))]
                           ["refused" (:refusal sent)])
        wanted (when-not (= finish "refused") (as-objects (:tool_calls sent)))
        calls (calls/clean wanted (:messages request) (= finish "truncated"))
        message (message sent content (mapv :stored calls))]
    (when (and (nil? message) (= finish "answer"))
      (throw (stop/failure "bad_reply" (say :error.empty) {:temporary? true :usage usage})))
    {:message message :calls calls :finish finish :usage usage}))

(defn clean-vectors
  "The reply to a request for embeddings: `:vectors`, one for each input, in their order."
  [body request]
  (let [rows (as-objects (:data body))
        by-index (into {} (map-indexed (fn [n row] [(:index row n) (:embedding row)])) rows)
        vectors (mapv by-index (range (count (:input request))))]
    (if (schema/fits? (:vectors providers) vectors)
      {:vectors vectors :finish "answer" :usage (usage-of body)}
      (throw (unusable (json/encode body))))))
