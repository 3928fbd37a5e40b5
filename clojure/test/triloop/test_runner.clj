(ns triloop.test-runner
  "Runs every test namespace under this folder."
  (:require
   [clojure.java.io :as io]
   [clojure.string :as str]
   [clojure.test :as test]))

(defn -main []
  (let [namespaces (for [file (sort (map str (file-seq (io/file "test"))))
                         :let [[_ path] (re-matches #"test/(.+_test)\.clj" file)]
                         :when path]
                     (symbol (str/escape path {\/ \. \_ \-})))]
    (apply require namespaces)
    (System/exit (if (test/successful? (apply test/run-tests namespaces)) 0 1))))
