(ns triloop.storage.lock
  "One writer at a time, in any of the three languages: FILE.lock holds its process id."
  (:require
   [clojure.java.io :as io]
   [clojure.string :as str]
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :refer [say]])
  (:import
   (java.io File IOException)
   (java.lang ProcessHandle)))

(defn- create? [^File lock]
  (try
    (and (.createNewFile lock)
         (do (spit lock (str (.pid (ProcessHandle/current)) "\n")) true))
    (catch IOException _
      (throw (stop/bad-input (say :file.unwritable {:path lock}))))))

(defn- stale?
  "Its holder is gone, or died long ago between making it and writing to it."
  [^File lock]
  (try
    (let [written-at (.lastModified lock)]
      (if-let [holder (re-matches #"[1-9][0-9]{0,8}" (str/trim (slurp lock)))]
        (not (.isPresent (ProcessHandle/of (parse-long holder))))
        (< 0 written-at (- (System/currentTimeMillis) (* 1000 (:empty_lock_s limits))))))
    (catch IOException _ false)))

(defn with-lock
  "Calls `work` under the lock. Throws if the file stays in use, or the lock cannot be made."
  [path work]
  (let [lock (io/file (str path ".lock"))
        deadline (+ (System/nanoTime) (* 1e9 (:lock_wait_s limits)))]
    (while (not (create? lock))
      (cond
        ;; Two may find it stale at once. Only one may remove it, so the lock has a lock.
        (stale? lock) (with-lock lock #(when (stale? lock) (io/delete-file lock)))
        (> (System/nanoTime) deadline) (throw (stop/bad-input (say :file.busy {:path path})))
        :else (Thread/sleep 20)))
    (try
      (work)
      (finally
        (.delete lock)))))
