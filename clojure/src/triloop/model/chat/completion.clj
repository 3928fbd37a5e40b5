(ns triloop.model.chat.completion
  "The body of a reply, as the many servers of chat completions send it."
  (:require
   [clojure.string :as str]
   [triloop.model.draft :as draft]
   [triloop.model.protocol :refer [unusable]]
   [triloop.model.reasoning :as reasoning]
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [providers]]
   [triloop.support.json :as json :refer [as-object as-objects as-string]]
   [triloop.support.text :as text :refer [say]]))

(def ^:private echoed (conj reasoning/reasoning-keys :extra_content))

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

(defn- finish-of [choice usage]
  (let [reason (text/lower (as-string (:finish_reason choice)))
        finish (get-in providers [:finish_reasons (keyword reason)] "answer")
        message #(say :error.finish_reason {:reason reason})]
    (case finish
      "interrupted" (throw (stop/failure "bad_reply" (message) {:temporary? true :usage usage}))
      "overflow" (throw (stop/failure "context_overflow" (message) {:usage usage}))
      finish)))

(defn decode [completion]
  (let [choice (or (not-empty (first-choice completion))
                   (throw (unusable (json/encode completion))))
        usage (draft/usage-of (:usage completion))
        {:keys [content refusal] :as sent} (as-object (:message choice))]
    (cond-> {:content (text-of content)
             :calls (as-objects (:tool_calls sent))
             :echoed (json/without-nils (select-keys sent echoed))
             :finish (finish-of choice usage)
             :usage usage}
      (not (text/blank? (as-string refusal))) (assoc :finish "refused" :content refusal))))
