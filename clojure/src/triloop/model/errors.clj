(ns triloop.model.errors
  "What a server's error means: whether to try again, when, and what to tell the person."
  (:require
   [clojure.string :as str]
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [providers]]
   [triloop.support.http :as http]
   [triloop.support.json :as json :refer [as-string]]
   [triloop.support.text :as text :refer [say]])
  (:import
   (org.apache.http.client.utils DateUtils)))

(def ^:private number #"[0-9]{1,15}(?:\.[0-9]{1,15})?")

(defn- parse-number [value]
  (some->> value (re-matches number) parse-double))

(defn asked-wait
  "The seconds that the server asks for, in any of four ways; otherwise 0."
  [{:strs [retry-after retry-after-ms]} body]
  (or (some-> (parse-number retry-after-ms) (/ 1000))
      (parse-number retry-after)
      (when-let [date (some-> ^String retry-after DateUtils/parseDate)]
        (max 0 (/ (- (inst-ms date) (System/currentTimeMillis)) 1000.0)))
      (parse-number (second (re-find #"\"retryDelay\" *: *\"([0-9.]+)s\"" body)))
      0))

(defn temporary? [status]
  (or (>= status 500) (some #{status} (:temporary_statuses providers))))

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

(defn- mentions? [body phrases]
  (some (partial str/includes? (text/lower body)) (providers phrases)))

(defn- worth-retrying? [status error]
  (let [among? #(some (set (providers %)) [(:code error) (:type error)])]
    (and (not (among? :final_codes))
         (or (among? :temporary_codes) (nil? status) (temporary? status)))))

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
  [url {:keys [headers] :as response} body api-key]
  (let [error (find-error (json/decode-or-nil body))
        detail (or (some (comp not-empty as-string) [(:message error) (:detail error)]) body)
        detail (text/excerpt (cond-> detail api-key (str/replace api-key "***")))
        status (if (http/ok? response) (inner-status error) (:status response))
        message (say :error.status
                     {:url url :status (or status (:status response)) :detail detail})]
    (cond
      (and (http/ok? response) (empty? error))
      (stop/failure "bad_reply"
                    (say :hint.url {:message (say :error.bad_reply {:url url :detail detail})})
                    {:temporary? true})

      (and (not= status 429) (mentions? body :overflow_phrases))
      (stop/failure "context_overflow" message)

      (and (#{400 422} status)
           (str/includes? body "reasoning")
           (mentions? body :unsupported_phrases))
      (stop/failure "unsupported_field" message)

      :else
      (stop/failure "http_status" (with-hint message status detail headers)
                    {:temporary? (worth-retrying? status error)
                     :wait-s (asked-wait headers body)}))))
