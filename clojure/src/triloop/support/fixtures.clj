(ns triloop.support.fixtures
  "What the three agents agree on, read from the data files that they share."
  (:require
   [cheshire.core :as cheshire]
   [clojure.java.io :as io]))

(defn read-text [file]
  (slurp (io/resource (str "triloop/" file))))

(defn read-json [stem]
  (cheshire/parse-string-strict (read-text (str stem ".json")) true))

(def limits (read-json "limits"))

(def providers (read-json "providers"))

(def patterns (update-vals (read-json "patterns") re-pattern))
