(ns triloop.test-runner
  "Runs every test namespace in this folder."
  (:require
   [clojure.java.io :as io]
   [clojure.string :as str]
   [clojure.test :as test]))

(defn -main []
  (let [namespaces (for [file (sort (.list (io/file "test/triloop")))
                         :let [[_ stem] (re-matches #"(.+_test)\.clj" file)]
                         :when stem]
                     (symbol (str "triloop." (str/replace stem "_" "-"))))]
    (apply require namespaces)
    (System/exit (if (test/successful? (apply test/run-tests namespaces)) 0 1))))
