(ns agent
  "An agent of your own. It needs only clj-http and cheshire.
  Run: clojure -M agent.clj \"Your question\""
  (:require
   [cheshire.core :as json]
   [clj-http.client :as http]
   [clojure.java.io :as io]))

(def base-url (System/getenv "LLM_BASE_URL"))
(def model (System/getenv "LLM_MODEL"))
(def notes (or (System/getenv "NOTES_DIR") "notes"))
(def max-steps 10)

(defn warn [text]
  (binding [*out* *err*] (println text)))

;; The tools

(defn read-note [{:keys [name]}]
  (slurp (io/file notes name)))

(def tools
  {"read_note" {:run read-note
                :description "Read a note."
                :parameters {:name "Such as shopping.txt"}}})

(def definitions
  "What the model is told about each tool. All their parameters are strings."
  (for [[name {:keys [description parameters]}] tools]
    {:name name
     :description description
     :parameters {:type "object"
                  :properties (update-vals parameters #(hash-map :type "string" :description %))
                  :required (keys parameters)}}))

(defn run-call
  "Runs the tool that a call names, and returns the message that answers the call."
  [{:keys [id function]}]
  (let [{:keys [run]} (tools (:name function))
        arguments (json/parse-string (:arguments function) true)]
    {:role "tool" :tool_call_id id :content (run arguments)}))

;; The model

(defn complete
  "Sends the messages to the model, and returns the first choice of its reply."
  [messages]
  (let [body {:model model
              :messages messages
              :tools (for [tool definitions] {:type "function" :function tool})}]
    (-> (http/post (str base-url "/chat/completions")
                   {:body (json/generate-string body) :content-type :json :socket-timeout 120000})
        :body
        (json/parse-string true)
        (get-in [:choices 0]))))

;; The agent

(defn act
  "A message that has calls, followed by their results."
  [message]
  (cons message (mapv run-call (:tool_calls message))))

(defn ask
  "Goes round until the model answers. Returns the :answer, or an :error."
  [question]
  (loop [messages [{:role "user" :content question}]
         step 1]
    (let [{:keys [message finish_reason]} (complete messages)]
      (cond
        (= finish_reason "length") {:error "The reply was cut short."}
        (empty? (:tool_calls message)) {:answer (:content message)}
        (= step max-steps) {:error (str "The model had no answer after " step " steps.")}
        :else (recur (into messages (act message)) (inc step))))))

(let [{:keys [answer error]} (ask (last *command-line-args*))]
  (when error
    (warn error)
    (System/exit 1))
  (println answer))
