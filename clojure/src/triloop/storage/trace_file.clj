(ns triloop.storage.trace-file
  "The file of a trace, which many processes append to at once, and any of them may have torn."
  (:require
   [clojure.java.io :as io]
   [clojure.string :as str]
   [triloop.storage.journal :as journal]
   [triloop.storage.lock :as lock]
   [triloop.support.json :as json]
   [triloop.support.text :as text])
  (:import
   (clojure.lang ExceptionInfo)
   (java.io FileOutputStream IOException)))

(def ^:private header-start "{\"event\":\"start\",\"format\":\"triloop-trace\",\"id\":\"")

(defn random-id []
  (format "%016x" (.nextLong (java.util.Random.))))

(defn- write
  "One write to a file opened for appending, so that lines of several processes never mix."
  [path content]
  (with-open [out (FileOutputStream. (io/file path) true)]
    (.write out (text/to-utf-8 content))))

(defn- first-line [path]
  (write path "")
  (with-open [in (io/input-stream (io/file path))]
    (re-find #"[^\n]*\n?" (text/from-utf-8 (.readNBytes in 4096)))))

(defn- unfinished? [line]
  (and (or (str/starts-with? header-start line) (str/starts-with? line header-start))
       (not (str/includes? line "}"))))

(defn- mend
  "Of two that find the same thing wrong, one puts it right."
  [path wrong? put-right]
  (when (wrong?)
    (lock/with-lock path #(when (wrong?) (put-right)))))

(defn identify
  "The id in the trace's header, which a new trace is given now. Throws bad input."
  [path]
  (let [header (assoc (journal/header "trace") :event "start" :id (random-id))
        line (str (json/encode header) "\n")]
    (journal/writing path
      #(if (journal/device? path)
         (do (write path line) (:id header))
         (do (mend path (fn [] (unfinished? (first-line path))) (fn [] (spit (io/file path) line)))
             (:id (journal/check-header (text/to-utf-8 (first-line path)) path "trace")))))))

(defn- torn? [path]
  (and (.isFile (io/file path)) (not (journal/ends-a-line? path))))

(defn append?
  "False if it was not written. A torn line is ended first, or it would spoil this one."
  [path line]
  (try
    (mend path #(torn? path) #(write path "\n"))
    (write path (str (json/to-text line) "\n"))
    true
    (catch IOException _ false)
    (catch ExceptionInfo _ false)))
