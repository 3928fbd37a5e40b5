(ns triloop.answer
  "An answer that must be JSON, and fit `answer_schema`. One that does not is sent back."
  (:require
   [triloop.support.json :as json]
   [triloop.support.schema :as schema]
   [triloop.support.text :refer [say]]))

(defn- problems [wanted answer]
  (try
    (schema/summary (schema/problems wanted (json/decode answer) "answer"))
    (catch clojure.lang.ExceptionInfo _ (say :answer.not_json))))

(defn- correction [wanted answer]
  (when-let [found (and wanted (problems wanted answer))]
    (say :answer.correction {:problems found})))

(defn wrap-checked-replies
  "Around `complete`, for an answer in text."
  [complete wanted]
  (fn [conversation]
    (let [{:keys [finish calls message] :as reply} (complete conversation)]
      (cond-> reply
        (and (= finish "answer") (empty? calls))
        (assoc :correction (correction wanted (:content message)))))))

(defn wrap-checked-calls
  "Around `run`, for an answer that comes through a tool."
  [run wanted]
  (fn [call last-step?]
    (let [{{:keys [reason answer]} :stop :as outcome} (run call last-step?)]
      (if-let [error (and (= reason "answer") (correction wanted answer))]
        {:text (json/encode {:error error})}
        outcome))))

(defn with-value
  "The result with its `:value`: the answer as JSON, or nil if the turn had no answer."
  [{:keys [stop answer] :as result} wanted]
  (cond-> result wanted (assoc :value (when (= stop "answer") (json/decode-or-nil answer)))))
