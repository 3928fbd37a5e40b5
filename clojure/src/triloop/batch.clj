(ns triloop.batch
  "Jobs in, results out, a line each, with many conversations at once."
  (:require
   [triloop.agent :as agent]
   [triloop.config :as config]
   [triloop.console :as console]
   [triloop.conversation :as conversation]
   [triloop.fixtures :as fixtures]
   [triloop.inputs :as inputs]
   [triloop.schema :as schema]
   [triloop.stop :as stop]
   [triloop.text :as text :refer [say]]
   [triloop.workers :as workers])
  (:import
   (java.util.concurrent Semaphore)))

(def ^:private job-schema (fixtures/read-json "schemas/job.schema"))

(defn- error-result [error]
  (conversation/result
    (if (stop/bad-input? error)
      {:reason "error" :code "bad_input" :message (ex-message error)}
      {:reason "error" :code "internal" :message (say :error.internal {:detail error})})))

(defn- run-job [job settings emit]
  (try
    (config/check (schema/problems job-schema job "job"))
    (-> (agent/create (merge settings (:config job)) {:emit emit})
        (agent/ask (:question job))
        :result)
    (catch Throwable error
      (error-result error))))

(defn- result [line source settings emit]
  (try
    (let [job (inputs/parse-object line source)]
      (assoc (run-job job settings emit) :id (:id job)))
    (catch Throwable error
      (assoc (error-result error) :id nil))))

(defn run
  "Writes each result as soon as it is ready. True if every job was answered."
  [lines settings concurrency emit]
  (let [slots (Semaphore. concurrency)
        answered? (atom true)
        work (fn [line number]
               (try
                 (let [result (result line (str "line " number) settings emit)]
                   (swap! answered? #(and % (= "answer" (:stop result))))
                   (console/write-json result))
                 (finally
                   (.release slots))))]
    (doseq [[index line] (map-indexed vector lines)
            :when (not (text/blank? (inputs/without-bom (text/from-utf-8 line))))]
      (.acquire slots)
      (workers/start #(work line (inc index))))
    (.acquire slots concurrency)
    @answered?))
