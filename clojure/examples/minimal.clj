(ns minimal
  "A whole agent in one file. Run: scripts/run clojure/examples/minimal.clj \"Rain in Paris?\""
  (:require
   [cheshire.core :as json]
   [clj-http.client :as http]))

(def base-url (or (System/getenv "LLM_BASE_URL") "http://localhost:11434/v1"))
(def model (System/getenv "LLM_MODEL"))
(def api-key (or (System/getenv "LLM_API_KEY") "none"))
(def max-steps 5)

(def tools
  "What the model is told about the tool. It never sees the code."
  [{:type "function"
    :function {:name "get_current_weather"
               :description "Get today's weather in one city. The figures are sample data."
               :parameters {:type "object"
                            :properties {:city {:type "string"}}
                            :required ["city"]}}}])

(defn get-current-weather [{:keys [city]}]
  {:city city :condition (if (#{"Paris" "Beijing" "北京"} city) "rain" "sunny")})

(def functions {"get_current_weather" get-current-weather})

(defn give-up [reason]
  (binding [*out* *err*] (println reason))
  (System/exit 1))

(defn complete
  "Sends the whole history, and gives the reply's first choice."
  [messages]
  (-> (http/post (str base-url "/chat/completions")
                 {:headers {"Authorization" (str "Bearer " api-key)}
                  :content-type :json
                  :body (json/generate-string {:model model :messages messages :tools tools})
                  :socket-timeout 120000})
      :body
      (json/parse-string true)
      (get-in [:choices 0])))

(defn run
  "Runs the tool that a call names, and gives the message that answers the call."
  [{:keys [id function]}]
  (let [arguments (json/parse-string (:arguments function) true)
        result ((functions (:name function)) arguments)]
    {:role "tool" :tool_call_id id :content (json/generate-string result)}))

(defn ask
  "Goes round until the model answers."
  [question]
  (loop [messages [{:role "system" :content "Use the tools for facts."}
                   {:role "user" :content question}]
         step 1]
    (let [{:keys [message finish_reason]} (complete messages)
          calls (seq (:tool_calls message))]
      (cond
        (and calls (= step max-steps)) (give-up "The step limit was reached.")
        calls (recur (into (conj messages message) (map run calls)) (inc step))
        (= finish_reason "length") (give-up "The answer was cut short.")
        :else (:content message)))))

(println (ask (last *command-line-args*)))
