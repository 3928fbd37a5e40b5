(ns triloop.tools.arguments
  "From the arguments that a model wrote to those that a tool gets."
  (:require
   [triloop.stop :as stop]
   [triloop.support.json :as json]
   [triloop.support.schema :as schema :refer [fits?]]
   [triloop.support.text :refer [say]]))

(defn- other-reading [value]
  (cond
    (integer? value) (str value)
    (string? value) (let [spelled (json/decode-or-nil value)]
                      (when-not (string? spelled) spelled))))

(defn- convert
  "Reads \"5\" as 5, or 5 as \"5\", but only where that mends a value of the wrong kind."
  [schema value]
  (let [kind (select-keys schema [:type :enum :const])
        other (when-not (fits? kind value) (other-reading value))]
    (if (and (some? other) (fits? kind other)) other value)))

(declare prepare)

(defn- choose
  "Prepares for an option that fits already, else for the first that can be made to."
  [options value]
  (nth (for [option (or (seq (filter #(fits? % value) options)) options)
             :let [prepared (prepare option value)]
             :when (fits? option prepared)]
         prepared)
       0 value))

(defn- defaults [schema]
  (into {} (for [[k part] (:properties schema)
                 :when (and (map? part) (contains? part :default) (fits? part (:default part)))]
             [k (:default part)])))

(defn- prepare [schema value]
  (if (boolean? schema)
    value
    (let [value (choose (:anyOf schema) (convert schema value))]
      (cond
        (map? value) (into (defaults schema)
                           (for [[k item] value] [k (prepare (schema/for-property schema k) item)]))
        (vector? value) (mapv #(prepare (schema/for-items schema) %) value)
        :else value))))

(defn checked
  "The arguments with defaults and conversions. Throws a tool error that says what to correct."
  [schema arguments]
  (when-not arguments
    (throw (stop/tool-error (say :tool.broken_arguments))))
  (let [prepared (prepare schema arguments)]
    (if-let [found (schema/summary (schema/problems schema prepared "arguments"))]
      (throw (stop/tool-error (say :tool.invalid_arguments {:problems found})))
      prepared)))
