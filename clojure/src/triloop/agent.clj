(ns triloop.agent
  "An agent: the loop's seams, each filled in from the config with a stack of middleware."
  (:require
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
        (wrap-checked-replies (:answer_schema config)))))

(defn- runner [config offered approve emit]
  (-> tool/execute
      (wrap-retry config emit)
      (wrap-cached-results config)
      (tools/runner {:offered offered :config config :approve approve :emit emit})
      (wrap-checked-calls (:answer_schema config))))

(defn create
  "Makes an agent, which holds no state. Throws bad input if a setting, tool or file is wrong.

  `settings` has the keys of a config file, as keywords. The options are:

  - `:tools`, offered beside those that the settings name
  - `:emit`, which hears every event
  - `:approve`, asked with the name and arguments of each call that needs a person's yes
  - `:conversation`, `:trace`, `:user` and `:role`, as on the command line"
  ([settings] (create settings {}))
  ([settings {:keys [tools emit approve] :as options}]
   (let [config (merge (config/load-config settings) (select-keys options [:user :role]))
         offered (toolset/assemble config tools (partial facts/remember config))
         trace (trace/create options)
         emit (trace/listener trace (or emit (constantly nil)))]
     (facts/known config) ; a damaged file is refused now
     {:complete (completer config offered emit)
      :run (runner config offered (or approve (constantly false)) emit)
      :emit emit
      :max-steps (:max_steps config)
      :answer-schema (:answer_schema config)
      :trace trace
      :file (:conversation options)
      :conversation (conversation/create (:system config))})))

(defn ask
  "Takes one turn, and gives the conversation with its `:result`. Pass that back to go on."
  ([agent question] (ask agent (:conversation agent) question))
  ([{:keys [emit trace file answer-schema] :as agent} conversation question]
   (when (text/blank? question)
     (throw (stop/bad-input (say :input.no_question))))
   (let [take-turn (cond-> (wrap-trace #(loop/ask agent % (text/well-formed question)) trace emit)
                     file (wrap-store file))]
     (update (take-turn conversation) :result answer/with-value answer-schema))))
