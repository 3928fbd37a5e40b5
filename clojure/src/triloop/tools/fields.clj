(ns triloop.tools.fields
  "Keep only the named fields of a tool's JSON result. \"items.name\" reaches into lists too."
  (:require
   [clojure.string :as str]
   [triloop.support.json :as json]))

(defn- keep-paths [paths value]
  (cond
    (or (some empty? paths) (not (coll? value))) value
    (vector? value) (mapv (partial keep-paths paths) value)
    :else (into {} (for [[k inner] (group-by (comp keyword first) paths)
                         :when (contains? value k)]
                     [k (keep-paths (map rest inner) (value k))]))))

(defn keep-fields [result names]
  (let [value (when (seq names) (json/decode-or-nil result))]
    (if (coll? value)
      (json/encode (keep-paths (map #(str/split % #"\." -1) names) value))
      result)))
