(ns triloop.support.schema-test
  (:require
   [cheshire.core :as cheshire]
   [clojure.java.io :as io]
   [clojure.test :refer [deftest is]]
   [triloop.support.json :as json]
   [triloop.support.schema :refer [fits?]]
   [triloop.support.schema.parts :as parts]))

(defn applies? [schema]
  (every? #(parts/enforced? (json/as-object (second %)) schema) (parts/reachable schema schema "")))

(def cases
  (for [file (file-seq (io/file "../../shared/json-schema-suite/"))
        :when (re-find #"\.json$" (str file))
        {:keys [schema tests]} (cheshire/parse-string-strict (slurp file) true)
        example tests]
    (assoc example :schema schema :verdict (fits? schema (:data example)))))

(deftest ^{:skip (when (empty? cases) "the JSON Schema Test Suite is not beside the checkout")}
  the-checker-passes-the-official-suite
  (let [applicable (filter (comp applies? :schema) cases)]
    (is (= 405 (count applicable)))
    (is (= [] (remove #(= (:valid %) (:verdict %)) applicable)))
    (is (= [] (remove :verdict (filter :valid cases))))))
