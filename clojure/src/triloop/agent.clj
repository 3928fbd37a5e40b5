(ns triloop.agent
  "An agent: the loop's seams, each filled in from the config with a stack of middleware."
  (:require
   [triloop.client :as client]
   [triloop.config :as config]
   [triloop.conversation :as conversation]
   [triloop.loop :as loop]
   [triloop.prompt :as prompt]
   [triloop.reasoning :refer [wrap-drop-rejected-reasoning]]
   [triloop.retry :refer [wrap-retry]]
   [triloop.stop :as stop]
   [triloop.text :as text :refer [say]]
   [triloop.tool :as tool]
   [triloop.tools :as tools]
   [triloop.toolset :as toolset]))

(defn create
  "Makes an agent, which holds no state. `settings` has the keys of a config file, as keywords.
  `:tools` are offered beside those that it names, and `:emit` hears every event.
  Throws bad input if the settings or tools are wrong."
  ([settings] (create settings {}))
  ([settings {:keys [tools emit] :or {emit (constantly nil)}}]
   (let [config (config/load-config settings)
         offered (toolset/assemble config tools)
         send-request (-> (client/client config emit)
                          (wrap-retry config emit)
                          (wrap-drop-rejected-reasoning))]
     {:complete #(send-request (prompt/request % config offered))
      :run (-> tool/execute
               (wrap-retry config emit)
               (tools/runner offered config emit))
      :emit emit
      :max-steps (:max_steps config)
      :conversation (conversation/create (:system config))})))

(defn ask
  "Takes one turn, and gives the conversation with its `:result`. Pass that back to go on."
  ([agent question] (ask agent (:conversation agent) question))
  ([agent conversation question]
   (when (text/blank? question)
     (throw (stop/bad-input (say :input.no_question))))
   (loop/ask agent conversation (text/well-formed question))))
