(ns triloop.model.client
  "One attempt at a request to the model server, whether the reply comes whole or as a stream."
  (:require
   [triloop.config :as config]
   [triloop.model.chat.completion :as reply]
   [triloop.model.chat.stream :as stream]
   [triloop.model.errors :as errors]
   [triloop.stop :as stop]
   [triloop.support.http :as http]
   [triloop.support.json :as json]
   [triloop.support.sse :as sse]
   [triloop.support.text :as text]))

(def ^:private padding?
  "Keep-alive blanks and a byte order mark."
  (set (text/to-utf-8 " \t\r\n\uFEFF")))

(def ^:private event-start?
  "The first byte of data, a comment, event, id or retry."
  (set (text/to-utf-8 "d:eir")))

(defn- without-padding [chunks]
  (when-let [chunks (seq (drop-while #(every? padding? %) chunks))]
    (cons (byte-array (drop-while padding? (first chunks)))
          (rest chunks))))

(defn- read-completion
  "Goes by the first byte, since servers ignore `stream` and mislabel what they send."
  [response emit]
  (let [chunks (without-padding (:chunks response))]
    (if (and (http/ok? response) (event-start? (ffirst chunks)))
      (stream/assemble (sse/events chunks) emit)
      (let [body (http/read-text chunks :reply_bytes)]
        (or (when (http/ok? response) (json/as-object (json/decode-or-nil body)))
            (throw (reply/unusable body)))))))

(defn- post [path clean {:keys [timeout_s ca_file api_key] :as config} emit request]
  (let [url (config/url config path)
        options {:timeout-s timeout_s :ca-file ca_file :api-key api_key}
        consume (fn [response]
                  (try
                    (clean (read-completion response emit) request)
                    (catch clojure.lang.ExceptionInfo error
                      (throw (if-let [body (::reply/unusable (ex-data error))]
                               (errors/explain url response body api_key)
                               error)))))]
    (http/post url (json/to-text request) options consume)))

(defn completer
  "The innermost handler: a request's body in, a clean reply or `{:stop failure}` out."
  [config emit]
  (fn [request]
    (stop/attempt #(post "chat/completions" reply/clean config emit request))))

(defn embedder [config emit]
  (fn [request]
    (stop/attempt #(post "embeddings" reply/clean-vectors config emit request))))
