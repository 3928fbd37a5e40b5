(ns triloop.model.chat.stream
  "A streamed reply: its text is shown as it comes, and nothing counts until it is whole."
  (:require
   [triloop.model.chat.completion :as reply]
   [triloop.model.chat.fragments :as fragments]
   [triloop.stop :as stop]
   [triloop.support.json :as json :refer [as-object as-string]]
   [triloop.support.text :refer [say]]))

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
                  (throw (reply/unusable data)))
        choice (reply/first-choice piece)]
    (-> so-far
        (update :deltas conj (as-object (:delta choice)))
        (update :finish #(or (not-empty (as-string (:finish_reason choice))) %))
        (update :usage #(or (not-empty (as-object (:usage piece))) %)))))

(defn- completion [{:keys [deltas finish usage]}]
  (when-not finish
    (throw (stop/failure "bad_reply" (say :error.stream_cut) {:temporary? true})))
  {:choices [{:message (fragments/merge-deltas deltas) :finish_reason finish}]
   :usage usage})

(defn assemble
  "The completion that the server would have sent without streaming."
  [events emit]
  (loop [so-far {:deltas []}
         events events]
    (let [event (next-event events (:finish so-far))]
      (case (:data event)
        nil (completion so-far)
        "[DONE]" (completion (update so-far :finish #(or % "stop")))
        (let [so-far (absorb so-far event)]
          (when-let [text (-> so-far :deltas peek :content reply/text-of not-empty)]
            (emit {:event "text" :text text}))
          (recur so-far (rest events)))))))
