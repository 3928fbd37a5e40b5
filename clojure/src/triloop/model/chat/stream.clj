(ns triloop.model.chat.stream
  "A streamed reply: its text is shown as it comes, and nothing counts until it is whole."
  (:require
   [triloop.model.chat.completion :as completion]
   [triloop.model.chat.fragments :as fragments]
   [triloop.model.protocol :refer [unusable]]
   [triloop.stop :as stop]
   [triloop.support.json :as json :refer [as-object as-string]]))

(defn- next-event
  "Once the reply has finished, a lost connection costs only the usage."
  [events finish]
  (try
    (first events)
    (catch clojure.lang.ExceptionInfo error
      (when-not (and finish (:temporary? (stop/failure-of error)))
        (throw error)))))

(defn- absorb [so-far {:keys [data] :as event}]
  (let [piece (or (when-not (= "error" (:name event)) (as-object (json/decode-or-nil data)))
                  (throw (unusable data)))
        choice (completion/first-choice piece)]
    (-> so-far
        (update :deltas conj (as-object (:delta choice)))
        (update :finish #(or (not-empty (as-string (:finish_reason choice))) %))
        (update :usage #(or (not-empty (as-object (:usage piece))) %)))))

(defn- whole [{:keys [deltas finish usage]}]
  (when finish
    {:choices [{:message (fragments/merge-deltas deltas) :finish_reason finish}]
     :usage usage}))

(defn assemble
  "The completion that the server would have sent without streaming, unless it was cut."
  [events show]
  (loop [so-far {:deltas []}
         events events]
    (let [event (next-event events (:finish so-far))]
      (case (:data event)
        nil (whole so-far)
        "[DONE]" (whole (update so-far :finish #(or % "stop")))
        (let [so-far (absorb so-far event)]
          (some-> so-far :deltas peek :content completion/text-of not-empty show)
          (recur so-far (rest events)))))))
