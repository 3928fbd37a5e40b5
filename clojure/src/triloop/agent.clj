(ns triloop.agent
  "An agent: the loop's seams, each filled in from the config with a stack of middleware."
  (:require
   [clojure.string :as str]
   [triloop.answer :as answer :refer [wrap-checked-calls wrap-checked-replies]]
   [triloop.config :as config]
   [triloop.conversation :as conversation]
   [triloop.loop :as loop]
   [triloop.memory.memory :refer [wrap-memory]]
   [triloop.memory.tokens :refer [wrap-meter]]
   [triloop.model.budget :refer [wrap-budget]]
   [triloop.model.cache :refer [wrap-cached-replies wrap-cached-results]]
   [triloop.model.chat.chat :as chat]
   [triloop.model.client :as client]
   [triloop.model.concessions :refer [wrap-concede]]
   [triloop.model.messages.messages :as messages]
   [triloop.model.rate :refer [wrap-rate-limit]]
   [triloop.model.responses.responses :as responses]
   [triloop.model.retry :refer [wrap-retry]]
   [triloop.stop :as stop]
   [triloop.storage.facts :as facts]
   [triloop.storage.store :refer [wrap-store]]
   [triloop.storage.trace :as trace :refer [wrap-as-sent wrap-timed wrap-trace]]
   [triloop.support.cancel :as cancel]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.secrets :as secrets]
   [triloop.support.text :as text :refer [say]]
   [triloop.tool :as tool]
   [triloop.tools.tools :as tools]
   [triloop.tools.toolset :as toolset]))

(def ^:private protocols
  {"chat" chat/protocol "responses" responses/protocol "messages" messages/protocol})

(defn- reliably [attempt config emit]
  (-> attempt (wrap-timed emit) (wrap-rate-limit config) (wrap-retry config emit)))

(defn- completer [config offered emit]
  (let [protocol (protocols (:protocol config))
        outline (partial client/outline protocol config)]
    (-> (client/completer protocol config emit)
        (wrap-meter config)
        (reliably config emit)
        (wrap-concede outline config emit)
        (wrap-cached-replies config emit)
        (wrap-memory {:embed (reliably (client/embedder protocol config emit) config emit)
                      :facts #(facts/known config)
                      :tools offered
                      :config config
                      :emit (wrap-as-sent emit outline)})
        (wrap-budget config)
        (wrap-checked-replies (:answer_schema config))
        cancel/wrap-complete)))

(defn- runner [config offered approve emit]
  (-> tool/execute
      (wrap-retry config emit)
      (wrap-cached-results config)
      cancel/wrap-execute
      (tools/runner {:offered offered :config config :approve approve :emit emit})
      (wrap-checked-calls (:answer_schema config))))

(defn- check-options [options known]
  (when-let [stray (first (remove known (keys options)))]
    (throw (stop/bad-input (say :input.option {:name (pr-str stray)
                                               :known (str/join ", " (sort known))})))))

(defn create
  "Makes an agent, which holds no state. Throws bad input if a setting, tool or file is wrong.

  `settings` has the keys of a config file, as keywords. The options are:

  - `:tools`, offered beside those that the settings name
  - `:emit`, which hears every event
  - `:approve`, asked with the name and arguments of each call that needs a person's yes
  - `:conversation`, `:trace`, `:user` and `:role`, as on the command line"
  ([settings] (create settings {}))
  ([settings {:keys [tools emit approve] :as options}]
   (check-options options #{:tools :emit :approve :conversation :trace :user :role})
   (let [config (merge (config/load-config settings) (select-keys options [:user :role]))
         offered (toolset/assemble config tools (partial facts/remember config))
         trace (trace/create options)
         secrets (secrets/create (:secrets config))
         emit (secrets/wrap-emit (trace/listener trace (or emit (constantly nil))) secrets)]
     (facts/known config) ; a damaged file is refused now
     {:complete (completer config offered emit)
      :run (runner config offered (or approve (constantly false)) emit)
      :emit emit
      :max-steps (:max_steps config)
      :answer-schema (:answer_schema config)
      :trace trace
      :secrets secrets
      :file (:conversation options)
      :conversation (conversation/create (:system config))})))

(defn- checked [question]
  (let [most (:question_bytes limits)]
    (cond
      (text/blank? question) (throw (stop/bad-input (say :input.no_question)))
      (or (> (count question) most) (> (count (text/to-utf-8 question)) most))
      (throw (stop/bad-input (say :input.long_question {:limit most})))

      :else (text/well-formed question))))

(defn ask
  "Takes one turn, and gives the conversation with its `:result`. Pass that back to go on.
  The one option is `:cancel`, an atom: the turn ends when it becomes true."
  ([agent question] (ask agent (:conversation agent) question))
  ([agent conversation question] (ask agent conversation question {}))
  ([{:keys [emit trace file secrets answer-schema] :as agent} conversation question options]
   (check-options options #{:cancel})
   (let [question (checked question)
         take-turn (-> #(loop/ask agent % question)
                       (wrap-trace trace emit)
                       (secrets/wrap-turn secrets)
                       (cond-> file (wrap-store file)))]
     (binding [cancel/*cancelled?* (or (:cancel options) cancel/*cancelled?*)
               secrets/*held* (atom "")]
       (try
         (update (take-turn conversation) :result answer/with-value answer-schema)
         (catch clojure.lang.ExceptionInfo error
           (let [stop (stop/failure-of error)]
             (if (= "cancelled" (:reason stop)) ; before the turn began
               (assoc conversation :result (conversation/result stop))
               (throw error)))))))))
