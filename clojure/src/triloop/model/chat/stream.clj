(ns triloop.model.chat.stream
  "A streamed reply: its text is shown as it comes, and nothing counts until it is whole."
  (:require
   [triloop.model.chat.completion :as completion]
   [triloop.model.chat.fragments :as fragments]
   [triloop.model.events :as events]
   [triloop.support.json :refer [as-object as-string]]))

(defn- add-choice [so-far {:keys [delta finish_reason]}]
  (-> so-far
      (update :deltas conj (as-object delta))
      (update :finish #(or (not-empty (as-string finish_reason)) %))))

(defn- absorb [show so-far piece]
  (if (= "[DONE]" (:type piece))
    (reduced (update so-far :finish #(or % "stop")))
    (let [choices (completion/choices-of piece)]
      (run! (comp show completion/text-of :content :delta) choices)
      (-> (reduce add-choice so-far choices)
          (update :usage #(or (not-empty (as-object (:usage piece))) %))))))

(defn assemble
  "The completion that the server would have sent without streaming, unless it was cut."
  [events show]
  (let [{:keys [deltas finish usage]} (events/fold (partial absorb show) {:deltas []} events)]
    (when finish
      {:choices [{:message (fragments/merge-deltas deltas) :finish_reason finish}]
       :usage usage})))
