(ns triloop.model.errors
  "What a server's error means: whether to try again, when, and what to tell the person."
  (:require
   [clojure.string :as str]
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [providers]]
   [triloop.support.http :as http]
   [triloop.support.json :as json :refer [as-string]]
   [triloop.support.text :as text :refer [say]]
   [triloop.support.waits :as waits]))

(defn- find-error
  "Errors come in a list, under \"error\", as a bare string, or flat."
  [body]
  (let [{inner :error :as outer} (or (first (json/as-objects body)) (json/as-object body))]
    (cond
      (map? inner) inner
      (string? inner) (merge {:message inner} outer)
      (or (contains? outer :message) (contains? outer :detail)) outer)))

(defn- inner-status [error]
  (some->> (:code error) str (re-matches #"[45][0-9][0-9]") parse-long))

(defn mentions?
  "`phrases` names a list in the shared data on providers."
  [body phrases]
  (some (partial str/includes? (text/lower body)) (providers phrases)))

(defn- with-hint [message status detail headers]
  (cond
    (#{401 403} status) (say :hint.key {:message message})
    (#{404 405} status) (say (if (str/includes? (text/lower detail) "model") :hint.model :hint.url)
                             {:message message})
    (and status (<= 300 status 399)) (say :hint.redirect
                                          {:message message
                                           :location (text/excerpt (get headers "location" ""))})
    :else message))

(defn explain
  "The failure that a response with this body stands for."
  [{:keys [classify]} url {:keys [headers] :as response} body api-key]
  (let [error (find-error (json/decode-or-nil body))
        detail (or (some (comp not-empty as-string) [(:message error) (:detail error)]) body)
        detail (text/excerpt (cond-> detail api-key (str/replace api-key "***")))
        status (if (http/ok? response) (inner-status error) (:status response))
        message (say :error.status
                     {:url url :status (or status (:status response)) :detail detail})
        kind (classify status error body)]
    (cond
      (and (http/ok? response) (empty? error))
      (stop/failure "bad_reply"
                    (say :hint.url {:message (say :error.bad_reply {:url url :detail detail})})
                    {:temporary? true})

      (#{:context_overflow :unsupported_field} kind)
      (stop/failure (name kind) message)

      :else
      (stop/failure "http_status" (with-hint message status detail headers)
                    {:temporary? (= kind :temporary)
                     :wait-s (waits/asked-wait headers body)}))))
