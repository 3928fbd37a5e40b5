(ns triloop.cli.jobs
  "One job of a batch: from its line to its result, whatever goes wrong."
  (:require
   [clojure.string :as str]
   [triloop.agent :as agent]
   [triloop.cli.console :as console]
   [triloop.conversation :as conversation]
   [triloop.stop :as stop]
   [triloop.support.fixtures :as fixtures :refer [limits]]
   [triloop.support.headers :as headers]
   [triloop.support.inputs :as inputs]
   [triloop.support.json :as json]
   [triloop.support.schema :as schema]
   [triloop.support.secrets :as secrets]
   [triloop.support.text :refer [say]]))

(def ^:private job-schema (fixtures/read-json "schemas/job.schema"))

(def context [:conversation :trace :user :role])

(defn create-agent [job options]
  (when (and (= "pause" (:on_approval (:config job))) (not (:conversation job)))
    (throw (stop/bad-input (say :pause.no_file))))
  (agent/create (:config job) (merge (select-keys job context) {:warn console/complain} options)))

(defn take-turn [agent conversation {:keys [question decisions]}]
  (if decisions
    (agent/resume agent conversation decisions)
    (agent/ask agent conversation question)))

(defn- mistake [job source]
  (if-let [problems (schema/summary (schema/problems job-schema job (str source ": job")))]
    (say :input.invalid {:problems problems})
    (when (= (contains? job :question) (contains? job :decisions))
      (say :input.job {:source source}))))

(defn read-job
  "A job with its defaults, or with its `:mistake`."
  [line source defaults]
  (try
    (when (> (count line) (:job_bytes limits))
      (throw (stop/bad-input (say :input.long_line {:source source :limit (:job_bytes limits)}))))
    (let [job (inputs/parse-object line source json/decode-in-order)]
      (if-let [message (mistake job source)]
        {:id (:id job) :mistake (stop/bad-input message)}
        (merge defaults job {:config (merge (:config defaults) (:config job))})))
    (catch clojure.lang.ExceptionInfo error
      {:mistake error})))

(defn- places [error]
  (for [[owner _method file line] (:trace (Throwable->map error))
        :when (str/starts-with? (name owner) "triloop.")]
    (str file ":" line)))

(defn internal
  "A fault of our own, and where it arose. It has not passed the agent's blanking."
  [error]
  (secrets/in-diagnostic (say :error.internal
                              {:detail (str error ", at " (str/join " < " (take 4 (places error))))})
                         (secrets/create (headers/secrets ["${LLM_API_KEY}"]))))

(defn result [job emit]
  (try
    (some-> (:mistake job) throw)
    (let [agent (create-agent job {:emit emit})]
      (:result (take-turn agent (:conversation agent) job)))
    (catch Throwable error
      (conversation/result
        (or (stop/failure-of error) {:reason "error" :code "internal" :message (internal error)})))))
