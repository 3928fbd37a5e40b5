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

(defn ask [question]
  (let [messages [{:role "user" :content question}]
        {:keys [message]} (complete messages)]
    (if-let [calls (seq (:tool_calls message))]
      (get-in (complete (into (conj messages message) (map run-call calls))) [:message :content])
      (:content message))))

(println (ask (last *command-line-args*)))
