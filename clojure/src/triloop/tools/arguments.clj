(ns triloop.tools.arguments
  "From the arguments that a model wrote to those that a tool gets."
  (:require
   [triloop.stop :as stop]
   [triloop.support.json :as json]
   [triloop.support.schema :as schema :refer [fits-within? fits?]]
   [triloop.support.schema.parts :refer [for-items for-property]]
   [triloop.support.schema.scope :as scope]
   [triloop.support.text :refer [say]]))

(defn- other-reading [value]
  (cond
    (integer? value) (str value)
    (string? value) (let [spelled (json/decode-or-nil value)]
                      (when-not (string? spelled) spelled))))

(defn- convert
  "Reads \"5\" as 5, or 5 as \"5\", but only where that mends a value of the wrong kind."
  [value schema]
  (let [kind (select-keys schema [:type :enum :const])
        other (when-not (fits? kind value) (other-reading value))]
    (if (and (some? other) (fits? kind other)) other value)))

(declare prepare)

(defn- prepare-joined [value schema scope]
  (reduce (fn [value [part inner]] (prepare value part inner)) value (scope/joined scope schema)))

(defn- choose
  "Prepares for an option that fits already, else for the first that can be made to."
  [value options scope]
  (let [candidates (or (seq (filter #(fits-within? scope % value) options)) options)
        made-to-fit (fn [option]
                      (let [prepared (prepare value option scope)]
                        (when (fits-within? scope option prepared) [prepared])))]
    (nth (some made-to-fit candidates) 0 value)))

(defn- defaults [schema scope]
  (into {} (for [[k {:keys [default] :as part}] (:properties schema)
                 :when (and (map? part) (contains? part :default) (fits-within? scope part default))]
             [k default])))

(defn- prepare-parts [value schema scope]
  (cond
    (map? value) (into (defaults schema scope)
                       (for [[k item] value] [k (prepare item (for-property schema k) scope)]))
    (vector? value) (mapv #(prepare % (for-items schema) scope) value)
    :else value))

(defn- prepare [value schema scope]
  (scope/visit! scope)
  (if (boolean? schema)
    value
    (-> value
        (convert schema)
        (prepare-joined schema scope)
        (choose (:anyOf schema) scope)
        (choose (:oneOf schema) scope)
        (prepare-parts schema scope))))

(defn- with-conversions [schema arguments]
  (scope/bounded schema #(prepare arguments schema %) arguments))

(defn checked
  "The arguments with defaults and conversions. Throws a tool error that says what to correct."
  [schema arguments]
  (when-not arguments
    (throw (stop/tool-error (say :tool.broken_arguments))))
  (let [prepared (with-conversions schema arguments)
        found (schema/summary (schema/problems schema prepared "arguments"))]
    (cond
      (not found) prepared
      ;; A default broke another part's rule.
      (and (not= prepared arguments) (fits? schema arguments)) arguments
      :else (throw (stop/tool-error (say :tool.invalid_arguments {:problems found}))))))
