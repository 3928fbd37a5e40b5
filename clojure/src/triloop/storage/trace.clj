(ns triloop.storage.trace
  "The audit trail: every event as a line of JSON, with who and when.

  A message is written once. A request names the window that it saw, so the file grows linearly."
  (:require
   [clojure.java.io :as io]
   [triloop.conversation :as conversation]
   [triloop.stop :as stop]
   [triloop.storage.trace-file :as trace-file]
   [triloop.support.text :refer [say]])
  (:import
   (java.time Instant)
   (java.time.format DateTimeFormatterBuilder)))

(defn- now []
  (-> (DateTimeFormatterBuilder.) (.appendInstant 3) .toFormatter (.format (Instant/now))))

(defn- since [start]
  (quot (- (System/nanoTime) start) 1000000))

(defn create
  "Where the lines go and whom they name, or nil if there is no trace."
  [{:keys [trace conversation user role]}]
  (when trace
    {:path trace
     :who {:conversation (if conversation
                           (.getAbsolutePath (io/file conversation))
                           (trace-file/random-id))
           :user user
           :role role}}))

(def ^:private ^:dynamic *whole?*
  "Once a line is lost, the rest of its turn would make no sense. Each turn has its own atom."
  (atom true))

(defn listener
  "Listens at the `emit` seam, and passes each event on."
  [{:keys [path who]} emit]
  (fn [event]
    (when (and path @*whole?* (not= "text" (:event event))
               (not (trace-file/append? path (merge {:at (now)} who event))))
      (reset! *whole?* false))
    (emit event)))

(defn- begin
  "Earlier turns are written first, unless this very trace has them all."
  [{:keys [history notes]} mark emit]
  (when (and mark (seq history) (not= (:traced notes) (str mark (count history))))
    (emit {:event "history" :turns history}))
  (emit {:event "turn" :turn (count history)}))

(defn wrap-trace [take-turn {:keys [path who]} emit]
  (fn [before]
    (binding [*whole?* (atom true)]
      (let [start (System/nanoTime)
            mark (when path (str (trace-file/identify path) " " (:conversation who) " "))
            unwritable (say :file.unwritable {:path path})]
        (begin before mark emit)
        (when-not @*whole?*
          (throw (stop/bad-input unwritable)))
        (let [{:keys [result history] :as after} (take-turn before)]
          (emit (assoc (select-keys result [:stop :steps :usage]) :event "end" :ms (since start)))
          (when-not @*whole?*
            (.println System/err (str unwritable)))
          (cond-> after
            (and mark @*whole?*) (conversation/note {:traced (str mark (count history))})))))))

(defn wrap-as-sent
  "Spells each request to the model as `encode` does, so that a trace holds what was sent."
  [emit encode]
  (fn [event]
    (emit (cond-> event (#{"step" "summary"} (:purpose event)) (update :body encode)))))

(defn wrap-timed
  "Tells how each attempt at a request went."
  [handler emit]
  (fn [request]
    (let [start (System/nanoTime)
          {:keys [stop finish usage raw-usage] :as reply} (handler request)]
      (emit (merge {:event "reply" :usage (or usage {}) :ms (since start)}
                   (if stop {:error (:message stop)} {:finish finish})
                   (when (seq raw-usage) {:raw_usage raw-usage})))
      reply)))
