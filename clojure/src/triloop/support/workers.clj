(ns triloop.support.workers
  "Daemon threads. Those behind `future` would keep the JVM alive for a hung tool."
  (:import
   (java.util.concurrent ExecutionException ExecutorService Executors Future ThreadFactory)))

(def ^:private ^ExecutorService pool
  (Executors/newCachedThreadPool
    (reify ThreadFactory
      (newThread [_ work]
        (doto (Thread. work) (.setDaemon true))))))

(def ^:private ^ExecutorService light-pool
  "Virtual threads, from JDK 24. Before that, one that waits inside a lazy seq holds up the others."
  (if (>= (.feature (Runtime/version)) 24)
    (.invoke (.getMethod Executors "newVirtualThreadPerTaskExecutor" nil) nil nil)
    pool))

(defn start
  "The work sees the caller's bindings, as in a `future`."
  ^Future [work]
  (.submit pool ^Callable (bound-fn* work)))

(defn start-light
  "As `start`, for work that mostly waits. Not for a tool: nothing preempts a busy virtual thread."
  ^Future [work]
  (.submit light-pool ^Callable (bound-fn* work)))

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
