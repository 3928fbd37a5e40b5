(ns triloop.cli.command
  "The command line: one question, a chat, or a batch."
  (:require
   [triloop.agent :as agent]
   [triloop.cli.batch :as batch]
   [triloop.cli.chat :as chat]
   [triloop.cli.console :as console]
   [triloop.cli.jobs :as jobs]
   [triloop.cli.options :as options]
   [triloop.cli.signals :as signals]
   [triloop.cli.terminal :as terminal]
   [triloop.config :as config]
   [triloop.stop :as stop]
   [triloop.support.cancel :as cancel]
   [triloop.support.fixtures :as fixtures]
   [triloop.support.inputs :as inputs]
   [triloop.support.text :refer [say]]))

(defn- settings
  "Flags, over the environment, over the config file."
  [{path :config :as options}]
  (merge (when path (config/checked (inputs/read-object path) (str path ": config")))
         (config/environment)
         (select-keys options [:stream])))

(defn- converse [agent console signals {:keys [chat? json] :as options}]
  (loop [tasks (if chat? (map #(hash-map :question %) (chat/questions signals)) [options])
         conversation (:conversation agent)
         answered? true]
    (if-let [task (when-not (console/output-gone?) (first tasks))]
      (let [{:keys [result] :as conversation} (jobs/take-turn agent conversation task)]
        (console/show console result json)
        (recur (rest tasks) conversation (and answered? (= "answer" (:stop result)))))
      (and answered? (not (and chat? @(:cancel signals)))))))

(defn- version []
  (str "triloop 0.1.0: Clojure " (clojure-version) ", Java " (System/getProperty "java.version")
       (some->> (System/getProperty "triloop.libraries") (str ", ")) "\n"))

(defn- work [{:keys [verbose concurrency chat? batch] :as options}]
  (let [console (console/create verbose)
        emit (partial console/listen console)
        job (assoc (select-keys options jobs/context) :config (settings options))
        signals (signals/listen chat?)]
    (binding [cancel/*cancelled?* (:cancel signals)]
      (if batch
        (batch/run job concurrency (when verbose emit))
        (-> (jobs/create-agent job {:emit emit :approve terminal/approve})
            (converse console signals options))))))

(defn- run
  "True if every question was answered."
  [options]
  (cond
    (:help options) (console/write :stdout (fixtures/read-text "usage.txt"))
    (:version options) (console/write :stdout (version))
    :else (work options)))

(defn exit-status
  "Does what the words of a command line ask."
  [words]
  (try
    (let [answered? (run (options/parse words))]
      (cond
        (console/output-gone?) (do (console/complain (say :error.output)) 1)
        answered? 0
        :else 1))
    (catch Throwable error
      (cond
        (stop/bad-input? error) (do (console/complain (ex-message error)) 2)
        (= "cancelled" (:reason (stop/failure-of error))) 1
        :else (do (console/complain (jobs/internal error)) 1)))
    (finally
      (agent/close-mcp-servers))))
