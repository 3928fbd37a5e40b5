(ns triloop.support.schema-test
  (:require
   [cheshire.core :as cheshire]
   [clojure.java.io :as io]
   [clojure.test :refer [deftest is]]
   [triloop.support.json :as json]
   [triloop.support.schema :refer [fits?]]
   [triloop.support.schema.parts :as parts]
   [triloop.tools.arguments :as arguments]))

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

(deftest a-schema-is-enforced-however-it-is-spelled
  (doseq [schema [{"properties" {"n" {"type" "integer"}} "required" ["n"]}
                  {:properties {"n" {:type :integer}} :required [:n]}]]
    (is (= {:n 5} (arguments/checked schema {:n "5"})))
    (is (thrown-with-msg? Exception #"arguments.n is required" (arguments/checked schema {})))))
