(ns triloop.model.errors-test
  (:require
   [clojure.test :refer [are deftest]]
   [triloop.model.errors :as errors]
   [triloop.stop :as stop]))

(defn classified [status body]
  (let [failure (stop/failure-of (errors/explain "url" {:status status :headers {}} body nil))]
    [(:code failure) (boolean (:temporary? failure))]))

(deftest an-error-is-classified
  (are [kind status body] (= kind (classified status body))
    ["context_overflow" false] 400 "Over the context length"
    ["unsupported_field" false] 400 "reasoning is unsupported"
    ["http_status" true] 429 "Over the context length"
    ["http_status" false] 429 "{\"error\": {\"code\": \"insufficient_quota\"}}"))
