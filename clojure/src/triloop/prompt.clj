(ns triloop.prompt
  "What the model is sent: the body of a chat completion request."
  (:require
   [triloop.json :as json]
   [triloop.tool :as tool]))

(defn- tool-choice
  "A forced call binds the first step only: otherwise the model could never answer."
  [choice steps]
  (cond
    (= choice "none") choice
    (or (= choice "auto") (pos? steps)) nil
    (= choice "required") choice
    :else {:type "function" :function {:name choice}}))

(defn request [{:keys [system history turn steps]} config tools]
  (json/without-nils
    (assoc (select-keys config [:model :temperature :max_tokens :stream])
           :messages (vec (concat [system] (:examples config) history turn))
           :tools (not-empty (mapv tool/definition tools))
           :tool_choice (when (seq tools) (tool-choice (:tool_choice config) steps))
           :stream_options (when (:stream config) {:include_usage true}))))
