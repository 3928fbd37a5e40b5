(ns agent
  "An agent of your own. It needs only clj-http and cheshire.
  Run: clojure -M agent.clj \"Your question\""
  (:require
   [cheshire.core :as json]
   [clj-http.client :as http]))

(def base-url (System/getenv "LLM_BASE_URL"))
(def model (System/getenv "LLM_MODEL"))

(defn complete
  "Sends the messages to the model, and returns the first choice of its reply."
  [messages]
  (let [body {:model model :messages messages}]
    (-> (http/post (str base-url "/chat/completions")
                   {:body (json/generate-string body) :content-type :json :socket-timeout 120000})
        :body
        (json/parse-string true)
        (get-in [:choices 0]))))

(defn ask [question]
  (get-in (complete [{:role "user" :content question}]) [:message :content]))

(println (ask (last *command-line-args*)))
