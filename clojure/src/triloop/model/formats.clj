(ns triloop.model.formats
  "An answer's schema, as the servers' structured output takes it."
  (:require
   [triloop.support.fixtures :refer [providers]]))

(defn- places
  "The paths to the schemas that are directly in this one."
  [schema]
  (->> (concat (for [k [:properties :$defs :definitions] :when (map? (schema k))
                     child (keys (schema k))]
                 [k child])
               (for [k [:anyOf :oneOf :allOf :prefixItems] :when (vector? (schema k))
                     child (range (count (schema k)))]
                 [k child])
               [[:items] [:additionalProperties]])
       (filter #(map? (get-in schema %)))))

(defn- parts [schema]
  (tree-seq map? (fn [part] (map #(get-in part %) (places part))) schema))

(defn- object? [schema]
  (or (contains? schema :properties) (some #{"object"} (flatten [(:type schema)]))))

(defn- fixed? [{:keys [properties required additionalProperties]}]
  (and (false? additionalProperties) (= (set (keys properties)) (set (map keyword required)))))

(defn for-openai
  "It is strict where it can be: every object has fixed properties, and requires them all."
  [schema]
  {:name "answer"
   :schema schema
   :strict (and (= "object" (:type schema)) (every? fixed? (filter object? (parts schema))))})

(defn- must-stay-open? [{:keys [properties required] :as schema}]
  (or (contains? schema :allOf)
      (and (object? schema)
           (or (:additionalProperties schema (empty? properties))
               (not-every? #(contains? properties (keyword %)) required)))))

(defn- closed [schema]
  (let [inside (reduce #(update-in %1 %2 closed) schema (places schema))]
    (cond-> (apply dissoc inside (map keyword (:messages_rejected_keywords providers)))
      (object? schema) (assoc :additionalProperties false))))

(defn for-anthropic
  "With no bounds, and every object closed. Nil if that would shut out the wanted answer."
  [schema]
  (when (not-any? must-stay-open? (parts schema))
    (not-empty (closed schema))))
