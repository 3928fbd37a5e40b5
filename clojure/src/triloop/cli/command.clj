(ns triloop.cli.command
  "The command line: one question, a chat, or a batch."
  (:require
   [triloop.agent :as agent]
   [triloop.cli.batch :as batch]
   [triloop.cli.console :as console]
   [triloop.cli.options :as options]
   [triloop.config :as config]
   [triloop.stop :as stop]
   [triloop.support.fixtures :as fixtures]
   [triloop.support.inputs :as inputs]
   [triloop.support.text :as text :refer [say]]))

(defn- settings
  "Flags, over the environment, over the config file."
  [{path :config :as options}]
  (merge (when path (config/checked (inputs/read-object path) (str path ": config")))
         (config/environment)
         (select-keys options [:stream])))

(defn- read-question []
  (when (console/terminal? :stdin)
    (console/write :stderr "> "))
  (some-> (read-line) inputs/without-bom))

(defn- chat []
  (remove text/blank? (take-while some? (repeatedly read-question))))

(defn- converse [agent console {:keys [question json]}]
  (loop [questions (if question [question] (chat))
         conversation (:conversation agent)
         answered? true]
    (if-let [question (first questions)]
      (let [{:keys [result] :as conversation} (agent/ask agent conversation question)]
        (console/show console result json)
        (recur (rest questions) conversation (and answered? (= "answer" (:stop result)))))
      answered?)))

(defn- version []
  (str "triloop 0.1.0: Clojure " (clojure-version) ", Java " (System/getProperty "java.version")
       (some->> (System/getProperty "triloop.libraries") (str ", ")) "\n"))

(defn- run
  "True if every question was answered."
  [{:keys [verbose concurrency] :as options}]
  (let [console (console/create verbose)
        emit (partial console/listen console)
        job #(assoc (select-keys options batch/context) :config (settings options))]
    (cond
      (:help options) (do (console/write :stdout (fixtures/read-text "usage.txt")) true)
      (:version options) (do (console/write :stdout (version)) true)
      (:batch options) (batch/run (inputs/byte-lines System/in) (job) concurrency
                                  (if verbose emit (constantly nil)))
      :else (converse (batch/create-agent (job) {:emit emit :approve console/approve})
                      console options))))

(defn exit-status
  "Does what the words of a command line ask."
  [words]
  (try
    (if (run (options/parse words)) 0 1)
    (catch Throwable error
      (if (stop/bad-input? error)
        (do (console/complain (ex-message error)) 2)
        (do (console/complain (say :error.internal {:detail error})) 1)))))
