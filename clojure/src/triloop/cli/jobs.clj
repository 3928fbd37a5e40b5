(ns triloop.cli.jobs
  "One job of a batch: from its line to its result, whatever goes wrong."
  (:require
   [triloop.agent :as agent]
   [triloop.conversation :as conversation]
   [triloop.stop :as stop]
   [triloop.support.fixtures :as fixtures :refer [limits]]
   [triloop.support.headers :as headers]
   [triloop.support.inputs :as inputs]
   [triloop.support.schema :as schema]
   [triloop.support.secrets :as secrets]
   [triloop.support.text :refer [say]]))

(def ^:private job-schema (fixtures/read-json "schemas/job.schema"))

(def context [:conversation :trace :user :role])

(defn create-agent [job options]
  (agent/create (:config job) (merge (select-keys job context) options)))

(defn read-job
  "A job with its defaults, or with its `:mistake`."
  [line source defaults]
  (try
    (when (> (count line) (:job_bytes limits))
      (throw (stop/bad-input (say :input.long_line {:source source :limit (:job_bytes limits)}))))
    (let [job (inputs/parse-object line source)]
      (if-let [problems (schema/summary (schema/problems job-schema job (str source ": job")))]
        {:id (:id job) :mistake (stop/bad-input (say :input.invalid {:problems problems}))}
        (merge defaults job {:config (merge (:config defaults) (:config job))})))
    (catch clojure.lang.ExceptionInfo error
      {:mistake error})))

(defn internal
  "A fault of our own has not passed the agent's blanking."
  [error]
  (secrets/in-diagnostic (say :error.internal {:detail error})
                         (secrets/create (headers/secrets ["${LLM_API_KEY}"]))))

(defn result [job emit]
  (try
    (some-> (:mistake job) throw)
    (:result (agent/ask (create-agent job {:emit emit}) (:question job)))
    (catch Throwable error
      (conversation/result
        (or (stop/failure-of error) {:reason "error" :code "internal" :message (internal error)})))))
