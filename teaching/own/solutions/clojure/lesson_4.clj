(ns agent
  "An agent of your own. It needs only clj-http and cheshire.
  Run: clojure -M agent.clj \"Your question\""
  (:require
   [cheshire.core :as json]
   [clj-http.client :as http]
   [clojure.java.io :as io]
   [clojure.string :as str])
  (:import
   (java.io IOException)))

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

(defn call-tool
  "The tool's result, or an error that tells the model what to correct."
  [tool-name arguments]
  (let [{:keys [run parameters]} (tools tool-name)]
    (cond
      (nil? run)
      (str "Error: There is no tool " tool-name ". The tools are: " (str/join ", " (keys tools)))

      (not-every? string? (map arguments (keys parameters)))
      (str "Error: " tool-name " takes a JSON object with these strings: "
           (str/join ", " (map name (keys parameters))))

      :else
      (try
        (run arguments)
        (catch Exception e (str "Error: " (ex-message e)))))))

(defn run-call
  "Runs the tool that a call names, and returns the message that answers the call."
  [{:keys [id function]}]
  (let [arguments (json/parse-string (:arguments function) true)]
    {:role "tool" :tool_call_id id :content (call-tool (:name function) arguments)}))

(defn repair
  "A server refuses a conversation in which a call's arguments are not a JSON object."
  [call]
  (let [parsed (try
                 (json/parse-string-strict (get-in call [:function :arguments]))
                 (catch IOException _ nil))]
    (assoc-in call [:function :arguments] (json/generate-string (if (map? parsed) parsed {})))))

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
  (let [calls (map repair (:tool_calls message))]
    (cons (assoc message :tool_calls calls) (mapv run-call calls))))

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
