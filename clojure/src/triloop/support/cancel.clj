(ns triloop.support.cancel
  "Cancelling. Whatever can take long runs on a worker, which a cancel interrupts and abandons.
  A conversation is a value, so that worker cannot spoil it."
  (:require
   [triloop.stop :as stop]
   [triloop.support.workers :as workers]))

(def ^:dynamic *cancelled?*
  "An atom. The turns that run under it end when it becomes true."
  (atom false))

(defn- outcome
  "A function that gives what `work` gave, or throws what it threw."
  [work]
  (try
    (constantly (work))
    (catch Throwable error
      #(throw error))))

(defn unless-cancelled
  "What `work` gives, or else `instead` as soon as the turn is cancelled."
  [work instead]
  (let [done (promise)]
    (add-watch *cancelled?* done #(when %4 (deliver done (constantly instead))))
    (let [worker (when-not @*cancelled?* (workers/start #(deliver done (outcome work))))]
      (try
        (if worker (@done) instead)
        (finally
          (remove-watch *cancelled?* done)
          (some-> worker future-cancel))))))

(def cancelled {:stop (stop/failure-of (stop/cancelled))})

(defn wrap-complete [complete]
  (fn [conversation]
    (unless-cancelled #(complete conversation) (assoc cancelled :conversation conversation))))

(defn wrap-execute [execute]
  (fn [request]
    (unless-cancelled #(execute request) cancelled)))
