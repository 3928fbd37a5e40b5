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
  [work [item & others]]
  (let [workers (mapv (fn [other] (start #(work other))) others)]
    (into [(work item)] (map join) workers)))
