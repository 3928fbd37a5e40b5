(ns triloop.storage.trace
  "The audit trail: every event as a line of JSON, with who and when.

  A message is written once. A request names the window that it saw, so the file grows linearly."
  (:require
   [clojure.java.io :as io]
   [triloop.conversation :as conversation]
   [triloop.stop :as stop]
   [triloop.storage.journal :as journal]
   [triloop.support.inputs :as inputs]
   [triloop.support.json :as json]
   [triloop.support.text :as text :refer [say]])
  (:import
   (java.io FileOutputStream IOException)
   (java.time Instant)
   (java.time.format DateTimeFormatterBuilder)))

(defn- random-id []
  (format "%016x" (.nextLong (java.util.Random.))))

(defn- now []
  (-> (DateTimeFormatterBuilder.) (.appendInstant 3) .toFormatter (.format (Instant/now))))

(defn- since [start]
  (quot (- (System/nanoTime) start) 1000000))

(defn create
  "Where the lines go and whom they name, or nil if there is no trace."
  [{:keys [trace conversation user role]}]
  (when trace
    {:path trace
     :who {:conversation (if conversation (.getAbsolutePath (io/file conversation)) (random-id))
           :user user
           :role role}}))

(defn- append?
  "One write to a file opened for appending, so that lines of several processes never mix."
  [path line]
  (try
    (with-open [out (FileOutputStream. (io/file path) true)]
      (.write out (text/to-utf-8 (str (json/to-text line) "\n")))
      true)
    (catch IOException _ false)))

(defn listener
  "Listens at the `emit` seam, and passes each event on."
  [{:keys [path who]} emit]
  (fn [event]
    (when (and path
               (not= "text" (:event event))
               (not (append? path (merge {:at (now)} who event)))
               (= "end" (:event event)))
      (.println System/err (str (say :file.unwritable {:path path}))))
    (emit event)))

(defn- identify
  "The id in the trace's header, which a new trace is given now."
  [path]
  (let [file (io/file path)
        header (assoc (journal/header "trace") :event "start" :id (random-id))]
    (cond
      (and (.isFile file) (pos? (.length file)) (.canRead file) (.canWrite file))
      (with-open [in (io/input-stream file)]
        (:id (journal/check-header (first (inputs/byte-lines in)) path "trace")))

      (and (zero? (.length file)) (append? path header)) (:id header)
      :else (throw (stop/bad-input (say :file.unwritable {:path path}))))))

(defn- catch-up
  "Earlier turns are written first, unless this very trace has them all."
  [{:keys [history notes] :as conversation} {:keys [path who]} emit]
  (let [mark (partial str (identify path) " " (:conversation who) " ")]
    (when (and (seq history) (not= (:traced notes) (mark (count history))))
      (emit {:event "history" :turns history}))
    (conversation/note conversation {:traced (mark (inc (count history)))})))

(defn wrap-trace [take-turn trace emit]
  (fn [conversation]
    (let [start (System/nanoTime)
          before (cond-> conversation trace (catch-up trace emit))
          _ (emit {:event "turn" :turn (count (:history before))})
          after (take-turn before)]
      (emit (assoc (select-keys (:result after) [:stop :steps :usage])
                   :event "end"
                   :ms (since start)))
      after)))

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
          {:keys [stop finish usage] :as reply} (handler request)]
      (emit (merge {:event "reply" :usage (or usage {}) :ms (since start)}
                   (if stop {:error (:message stop)} {:finish finish})))
      reply)))
