(ns triloop.support.schema-test
  (:require
   [cheshire.core :as cheshire]
   [clojure.java.io :as io]
   [clojure.test :refer [deftest is]]
   [triloop.support.schema :refer [fits?]]))

(def known
  #{:type :enum :const :anyOf :minimum :maximum :minLength :maxLength :minItems :maxItems
    :properties :required :items :additionalProperties
    :$schema :$comment :description :title :default})

(defn applies? [{:keys [properties anyOf items additionalProperties] :as schema}]
  (or (not (map? schema))
      (and (every? known (keys schema))
           (every? applies? (concat (vals properties) anyOf [items additionalProperties])))))

(def cases
  (for [file (.listFiles (io/file "../../shared/json-schema-suite"))
        :when (re-find #"\.json$" (str file))
        {:keys [schema tests]} (cheshire/parse-string-strict (slurp file) true)
        example tests]
    (assoc example :schema schema :verdict (fits? schema (:data example)))))

(deftest ^{:skip (when (empty? cases) "the JSON Schema Test Suite is not beside the checkout")}
  the-checker-passes-the-official-suite
  (let [applicable (filter (comp applies? :schema) cases)]
    (is (< 300 (count applicable)))
    (is (= [] (remove #(= (:valid %) (:verdict %)) applicable)))
    (is (= [] (remove :verdict (filter :valid cases))))))
