(ns triloop.listeners
  "The caller's `emit` and `warn`. A fault in one must not lose a turn whose tools have run."
  (:require
   [triloop.support.text :refer [say]]))

(defn- guarded [listener on-fault]
  (fn [news]
    (try
      (listener news)
      (catch InterruptedException _ (.interrupt (Thread/currentThread))) ; the turn is cancelled
      (catch Exception error (on-fault news error))
      (catch AssertionError error (on-fault news error)))))

(defn harmless-warn
  "If it fails, there is nobody left to tell."
  [warn]
  (guarded warn (constantly nil)))

(defn harmless-emit [emit warn]
  (guarded emit #(warn (say :warning.emit {:event (:event %1) :detail (str %2)}))))
