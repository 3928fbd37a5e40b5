(ns triloop.support.waits
  "Whether a server that said no is worth asking again, and how long it wants us to wait."
  (:require
   [triloop.support.fixtures :refer [providers]])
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
