(ns triloop.sse
  "Server-sent events. Bytes are split into lines first, and only whole lines are decoded."
  (:require
   [clojure.string :as str]
   [triloop.fixtures :refer [limits]]
   [triloop.stop :as stop]
   [triloop.text :as text])
  (:import
   (java.io ByteArrayOutputStream)))

(defn- within-limit [size]
  (if (> size (:event_bytes limits))
    (throw (stop/past-limit :event_bytes))
    size))

(defn- completed-lines
  "Adds a chunk to the `pending` bytes, and takes out the lines that it completes."
  [^ByteArrayOutputStream pending ^bytes part]
  (loop [start 0
         end 0
         lines []]
    (if (and (< end (alength part)) (not= (long \newline) (aget part end)))
      (recur start (inc end) lines)
      (do (.write pending part start (- end start))
          (if (= end (alength part))
            (do (within-limit (.size pending)) lines)
            (let [line (.toByteArray pending)]
              (.reset pending)
              (recur (inc end) (inc end) (conj lines line))))))))

(defn- read-event
  "Gives the next event and the lines after it, or nil at the end."
  [lines]
  (loop [lines lines
         {:keys [data size] :as event} {:data [] :size 0}]
    (when-let [line (first lines)]
      (let [[whole field value] (re-find #"(?s)^([^:]*?)(?:: ?(.*?))?\r?\z" (text/from-utf-8 line))]
        (cond
          (= field "data") (recur (rest lines) (assoc event
                                                      :data (conj data (str value))
                                                      :size (within-limit (+ size (count line)))))
          (= field "event") (recur (rest lines) (assoc event :name value))
          (not (#{"" "\r"} whole)) (recur (rest lines) event)
          (some seq data) [{:name (:name event) :data (str/join "\n" data)} (rest lines)]
          :else (recur (rest lines) {:data [] :size 0}))))))

(defn- lines->events [lines]
  (lazy-seq
    (when-let [[event more] (read-event lines)]
      (cons event (lines->events more)))))

(defn events
  "A lazy sequence of `{:name :data}`, which never waits for more than the next event."
  [chunks]
  (let [pending (ByteArrayOutputStream.)]
    (lines->events (for [part (concat chunks [(text/to-utf-8 "\n\n")])
                         line (completed-lines pending part)]
                     line))))
