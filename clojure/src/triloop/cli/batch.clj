(ns triloop.cli.batch
  "Jobs in, results out, a line each, with many conversations at once."
  (:require
   [clojure.java.io :as io]
   [triloop.agent :as agent]
   [triloop.cli.console :as console]
   [triloop.conversation :as conversation]
   [triloop.stop :as stop]
   [triloop.support.fixtures :as fixtures]
   [triloop.support.inputs :as inputs]
   [triloop.support.schema :as schema]
   [triloop.support.text :refer [say]]
   [triloop.support.workers :as workers])
  (:import
   (java.util.concurrent Semaphore)))

(def ^:private job-schema (fixtures/read-json "schemas/job.schema"))

(def context [:conversation :trace :user :role])

(defn create-agent [job options]
  (agent/create (:config job) (merge (select-keys job context) options)))

(defn- read-job
  "A job with its defaults, or with its `:mistake`."
  [line source defaults]
  (try
    (let [job (inputs/parse-object line source)]
      (if-let [problems (schema/summary (schema/problems job-schema job (str source ": job")))]
        {:id (:id job) :mistake (stop/bad-input (say :input.invalid {:problems problems}))}
        (merge defaults job {:config (merge (:config defaults) (:config job))})))
    (catch clojure.lang.ExceptionInfo error
      {:mistake error})))

(defn- result [job emit]
  (try
    (some-> (:mistake job) throw)
    (:result (agent/ask (create-agent job {:emit emit}) (:question job)))
    (catch Throwable error
      (conversation/result
        (or (stop/failure-of error)
            {:reason "error" :code "internal" :message (say :error.internal {:detail error})})))))

(defn- unfinished [latest]
  (into {} (remove (comp future-done? val)) latest))

(defn run
  "`defaults` is a job without its question. True if every job was answered."
  [lines defaults concurrency emit]
  (let [slots (Semaphore. concurrency)
        answered? (atom true)
        work (fn [job before]
               (try
                 (some-> before deref) ; the jobs of one conversation run in order
                 (let [result (result job emit)]
                   (swap! answered? #(and % (= "answer" (:stop result))))
                   (console/write-json (assoc result :id (:id job))))
                 (finally
                   (.release slots))))
        start (fn [latest [index line]]
                (.acquire slots)
                (let [job (read-job line (str "line " (inc index)) defaults)
                      file (some-> (:conversation job) io/file .toPath .toAbsolutePath .normalize)
                      worker (workers/start #(work job (latest file)))]
                  (if file
                    (assoc (unfinished latest) file worker)
                    latest)))]
    (reduce start {} (remove (comp inputs/blank-line? second) (map-indexed vector lines)))
    (.acquire slots concurrency)
    @answered?))
