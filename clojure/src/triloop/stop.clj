(ns triloop.stop
  "The ways in which a turn ends, or never starts.

  A stop is a map with a `:reason`. A failure is a stop for the reason \"error\", with a `:code`,
  a `:message` and perhaps `:temporary?` and `:wait-s`. It is thrown only as far as the next seam."
  (:require
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :refer [say]])
  (:import
   (clojure.lang ExceptionInfo)))

(defn failure
  ([code message] (failure code message {}))
  ([code message options]
   (ex-info message {::failure (assoc options :reason "error" :code code :message message)})))

(defn tool-error
  "Throw this in a tool to tell the model what to correct."
  ([message] (tool-error message {}))
  ([message options] (failure "tool" message options)))

(defn past-limit [limit]
  (failure "limit" (say :error.limit {:name (name limit) :limit (limits limit)})))

(defn cancelled
  "A wait that a cancel cut short. The message is for the model, if a call was waiting."
  []
  (ex-info "cancelled" {::failure {:reason "cancelled" :message (say :tool.cancelled)}}))

(defn failure-of [error]
  (::failure (ex-data error)))

(defn attempt
  "Calls `f`. A failure that it throws becomes data: `{:stop failure}`."
  [f]
  (try
    (f)
    (catch ExceptionInfo error
      (if-let [failure (failure-of error)]
        {:stop (dissoc failure :usage) :usage (:usage failure)}
        (throw error)))))

(defn bad-input
  "A command line, config, job or file that a person has to mend."
  [message]
  (failure "bad_input" message))

(defn bad-input? [error]
  (= "bad_input" (:code (failure-of error))))
