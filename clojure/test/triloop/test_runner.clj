(ns triloop.test-runner
  "Runs every test namespace under this folder. A test whose metadata has a reason to `:skip` is
  named, and not counted."
  (:require
   [clojure.java.io :as io]
   [clojure.string :as str]
   [clojure.test :as test]))

(defn- skip [test-var]
  (alter-meta! test-var dissoc :test)
  (println (str "Skipped " (symbol test-var) ": " (:skip (meta test-var)))))

(defn -main []
  (let [namespaces (for [file (sort (map str (file-seq (io/file "test"))))
                         :let [[_ path] (re-matches #"test/(.+_test)\.clj" file)]
                         :when path]
                     (symbol (str/escape path {\/ \. \_ \-})))]
    (apply require namespaces)
    (run! skip (filter (comp :skip meta) (mapcat (comp vals ns-interns) namespaces)))
    (System/exit (if (test/successful? (apply test/run-tests namespaces)) 0 1))))
