(ns triloop.support.workers
  "Daemon threads. Those behind `future` would keep the JVM alive for a hung tool."
  (:import
   (java.util.concurrent ExecutionException ExecutorService Executors Future ThreadFactory)))

(def ^:private ^ExecutorService pool
  (Executors/newCachedThreadPool
    (reify ThreadFactory
      (newThread [_ work]
        (doto (Thread. work) (.setDaemon true))))))

(defn start
  "The work sees the caller's bindings, as in a `future`."
  ^Future [work]
  (.submit pool ^Callable (bound-fn* work)))

(defn- join [^Future worker]
  (try
    (.get worker)
    (catch ExecutionException error
      (throw (ex-cause error)))))

(defn each
  "Works on all items at once, and gives the results in order."
  [work items]
  (let [workers (mapv (fn [item] (start #(work item))) (rest items))]
    (into (mapv work (take 1 items)) (map join) workers)))
