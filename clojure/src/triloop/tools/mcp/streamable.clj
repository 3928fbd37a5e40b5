(ns triloop.tools.mcp.streamable
  "The streamable HTTP transport: a POST for each message. Its reply is JSON, or events."
  (:require
   [clojure.string :as str]
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.http :as http]
   [triloop.support.json :as json]
   [triloop.support.sse :as sse]
   [triloop.support.text :as text]
   [triloop.tools.mcp.rpc :as rpc]))

(def ^:private accept {"accept" "application/json, text/event-stream"})

(defn- refusal
  "The protocol says 404 for a session that the server has forgotten. Many servers say 400."
  [{:keys [status headers chunks]} in-session?]
  (let [detail (text/excerpt (http/read-text chunks :event_bytes))
        refused (rpc/failure "status" {:status status :detail detail})]
    (cond
      (#{401 403} status) (rpc/failure "unauthorized" {:status status})
      (<= 300 status 399) (rpc/failure "redirect" {:location (text/excerpt (headers "location" ""))})
      (and in-session? (#{400 404} status)) (stop/failure "expired" (ex-message refused))
      :else refused)))

(defn- texts [{:keys [headers chunks]}]
  (if (str/includes? (text/lower (headers "content-type" "")) "text/event-stream")
    (map :data (sse/events chunks))
    [(http/read-text chunks :event_bytes)]))

(defn- reply-to [request response send-back]
  (or (some (fn [received]
              (cond
                (rpc/request? received) (do (send-back (rpc/answer received)) nil)
                (= (str (:id request)) (rpc/replied-id received)) received
                (contains? received :error) received))
            (map rpc/parse (texts response)))
      (throw (rpc/failure "no_reply"))))

(defn- exchange [{:keys [url ca_file] :as server} session message headers timeout-s]
  (let [options {:timeout-s timeout-s
                 :ca-file ca_file
                 :headers (merge (:headers server) accept @session headers)}
        consume (fn [response]
                  (when-not (http/ok? response)
                    (throw (refusal response @session)))
                  (when (= "initialize" (:method message))
                    (reset! session (some->> (get-in response [:headers "mcp-session-id"])
                                             (re-matches #"[!-~]+")
                                             (hash-map "mcp-session-id"))))
                  (when (rpc/request? message)
                    (reply-to message response #(exchange server session % headers timeout-s))))]
    (try
      (http/post url (json/to-text message) options consume)
      (catch clojure.lang.ExceptionInfo error
        (throw (if-let [code (#{"connection" "timeout" "limit"} (:code (stop/failure-of error)))]
                 (rpc/failure code {:limit (:event_bytes limits)})
                 error))))))

(defn connect
  "There is nothing to close. The server lets a session expire."
  [server]
  {:open? (constantly true)
   :close (constantly nil)
   :exchange (partial exchange server (atom nil))})
