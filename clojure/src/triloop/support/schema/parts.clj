(ns triloop.support.schema.parts
  "The schemas within a schema."
  (:require
   [triloop.support.fixtures :as fixtures]
   [triloop.support.json :as json]
   [triloop.support.schema.scope :as scope]
   [triloop.support.schema.syntax :as syntax]))

(def keywords (fixtures/read-json "schemas/keywords.schema"))

(def ^:private understood?
  (into (set (keys (:properties keywords))) (map keyword) (get-in keywords [:$defs :note :enum])))

(defn for-property [schema k]
  (get-in schema [:properties k]
          (or (contains? schema :patternProperties) (:additionalProperties schema true))))

(defn for-items [schema]
  (or (contains? schema :prefixItems) (sequential? (:items schema)) (:items schema true)))

(defn- inner [{:keys [properties items] :as schema}]
  (concat (map (partial find properties) (json/sorted-keys properties))
          (select-keys schema [(when-not (sequential? items) :items) :additionalProperties])
          (for [k [:allOf :anyOf :oneOf] part (k schema)] [k part])))

(defn reachable
  "This schema and each that it holds or refers to, as `[path schema]`. Outer ones come first.
  A schema is looked into only when the one after it is asked for."
  [schema root path]
  (letfn [(walk [waiting followed]
            (when-let [place (peek waiting)]
              (cons place (lazy-seq (look-into place (pop waiting) followed)))))
          (look-into [[path schema] waiting followed]
            (let [{:keys [$ref] :as schema} (json/as-object schema)
                  referred (when-not (followed $ref) (scope/target root $ref))
                  parts (for [[k part] (inner schema)] [(str path "." (json/key-name k)) part])]
              (walk (cond-> (into waiting parts) (some? referred) (conj [path referred]))
                    (conj followed $ref))))]
    (walk (conj clojure.lang.PersistentQueue/EMPTY [path schema]) #{})))

(defn enforced?
  "Whether a check passes over none of this schema's own keywords."
  [schema root]
  (and (every? understood? (keys schema))
       (some? (scope/target root (:$ref schema "#")))
       (syntax/parse (:pattern schema ""))
       (not (sequential? (:items schema)))
       (not-any? true? [(:exclusiveMinimum schema) (:exclusiveMaximum schema)])))
