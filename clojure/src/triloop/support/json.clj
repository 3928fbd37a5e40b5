(ns triloop.support.json
  "JSON, read strictly and written in the one spelling that the three agents share."
  (:require
   [cheshire.core :as cheshire]
   [cheshire.factory :as factory]
   [clojure.string :as str]
   [clojure.walk :as walk]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :as text])
  (:import
   (com.fasterxml.jackson.core JsonProcessingException)
   (com.fasterxml.jackson.core.io.schubfach DoubleToDecimal)
   (java.io StringReader)))

(def ^:private strict (factory/make-json-factory {:allow-unquoted-control-chars false}))

(def ^:private escape #"(?i)\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f][0-9a-f]{2})|.)")

(defn mend-surrogates
  "Replaces each escape that spells half a character."
  [json]
  (cond-> json
    (str/includes? json "\\u") (str/replace escape (fn [[whole half]] (if half "\\ufffd" whole)))))

(defn- invalid [problem]
  (ex-info problem {:reason ::invalid}))

(defn- too-deep []
  (invalid (str "nested more than " (:json_depth limits) " deep")))

(defn- checked [value depth]
  (cond
    (and (coll? value) (= depth (:json_depth limits))) (throw (too-deep))
    (map? value) (update-vals value #(checked % (inc depth)))
    (coll? value) (mapv #(checked % (inc depth)) value)
    (not (number? value)) value
    (infinite? (double value)) (throw (invalid "a number is out of range"))
    (and (float? value) (< (abs value) 0x20000000000000) (== value (long value))) (long value)
    :else value))

(defn- read-value
  "By itself cheshire stops after the first value, so `{...}{...}` would lose its second half."
  [json key-fn]
  (try
    (let [values (binding [factory/*json-factory* strict]
                   (cheshire/parsed-seq (StringReader. (mend-surrogates json)) key-fn))]
      (if (= 1 (bounded-count 2 values))
        (checked (first values) 0)
        (throw (invalid "it must hold exactly one value"))))
    (catch JsonProcessingException error
      (let [place (.getLocation error)]
        (throw (invalid (if place
                          (str "line " (.getLineNr place) ", column " (.getColumnNr place))
                          "it is too deep, or a number is too long")))))
    (catch StackOverflowError _
      (throw (too-deep)))))

(defn decode
  "Reads exactly one value, or throws an ex-info that says what is wrong."
  [json]
  (read-value json true))

(defn- in-order
  "Only an array map keeps the order of its keys, and a large one is slow."
  [pairs]
  (if (< (count pairs) 1000) (apply array-map (apply concat pairs)) (into {} pairs)))

(defn decode-in-order
  "For what may hold a schema: a model writes properties in the order in which it reads them."
  [json]
  (let [counter (volatile! 0)
        numbered (read-value json #(vector (vswap! counter inc) (keyword %)))
        restore #(in-order (for [[[_number k] item] (sort-by ffirst %)] [k item]))]
    (walk/postwalk #(cond-> % (map? %) restore) numbered)))

(defn decode-or-nil
  ([json] (decode-or-nil json decode))
  ([json decoder]
   (try
     (decoder json)
     (catch clojure.lang.ExceptionInfo _ nil))))

(defn key-name
  "A key as it was written. `name` would turn the key \"a/b\" into \"b\"."
  [k]
  (if (keyword? k) (subs (str k) 1) (str k)))

(defn from-code
  "A value as if it were read from JSON. In code, keys and words may be strings or keywords."
  [value]
  (cond
    (map? value) (in-order (for [[k item] value] [(keyword (key-name k)) (from-code item)]))
    (coll? value) (mapv from-code value)
    (keyword? value) (key-name value)
    :else value))

(defn sorted-keys [object]
  (sort-by key-name text/by-code-point (keys object)))

(defn encode
  "Spells a value compactly, with sorted keys and no exponents."
  [value]
  (cond
    (map? value) (let [pair #(str (encode (key-name %)) ":" (encode (get value %)))]
                   (str "{" (str/join "," (map pair (sorted-keys value))) "}"))
    (coll? value) (str "[" (str/join "," (map encode value)) "]")
    ;; Before JDK 19, Java's own spelling of a double is not always the shortest.
    (float? value) (-> (DoubleToDecimal/toString (double value))
                       BigDecimal. .stripTrailingZeros .toPlainString)
    :else (cheshire/generate-string value)))

(defn to-text
  "JSON for a machine to parse, where the spelling does not matter."
  [value]
  (cheshire/generate-string value))

(defn as-object [value]
  (when (map? value) value))

(defn as-objects [value]
  (when (sequential? value) (filterv map? value)))

(defn as-string [value]
  (if (string? value) value ""))

(defn without-nils [object]
  (into {} (filter (comp some? val)) object))
