(ns triloop.support.schema
  "The part of JSON Schema that the agents enforce. Other keywords are passed over."
  (:require
   [clojure.string :as str]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.json :as json]
   [triloop.support.text :as text :refer [say]]))

(declare fits?)

(def ^:private types
  {"string" string?
   "number" number?
   "integer" #(and (number? %) (zero? (rem % 1)))
   "boolean" boolean?
   "array" sequential?
   "object" map?
   "null" nil?})

(defn- exact [number]
  (if (float? number) (BigDecimal. (double number)) (bigdec number)))

(defn- bound [applies? measure within?]
  (fn [wanted value]
    (or (not (applies? value))
        (within? (exact (measure value)) (exact wanted)))))

(def ^:private checks
  [[:type (fn [wanted value] (some #((types %) value) (flatten [wanted])))]
   [:enum (fn [wanted value] (some #{(json/encode value)} (map json/encode wanted)))]
   [:const (fn [wanted value] (= (json/encode value) (json/encode wanted)))]
   [:anyOf (fn [wanted value] (some #(fits? % value) wanted))]
   [:minimum (bound number? identity >=)]
   [:maximum (bound number? identity <=)]
   [:minLength (bound string? text/length >=)]
   [:maxLength (bound string? text/length <=)]
   [:minItems (bound sequential? count >=)]
   [:maxItems (bound sequential? count <=)]])

(defn for-property [schema k]
  (get-in schema [:properties k]
          (or (contains? schema :patternProperties) (:additionalProperties schema true))))

(defn for-items [schema]
  (or (contains? schema :prefixItems) (:items schema true)))

(declare problems)

(defn- property-problems [{:keys [properties required] :as schema} value path]
  (let [at #(str path "." (json/key-name %))
        unknown? #(and (not (contains? properties %)) (false? (for-property schema %)))
        known (delay (str/join ", " (map json/key-name (json/sorted-keys properties))))]
    (concat
      (for [k required :when (not (contains? value (keyword k)))]
        (say :schema.required {:path (at k)}))
      (mapcat #(if (unknown? %)
                 [(say :schema.unknown {:path (at %) :known @known})]
                 (problems (for-property schema %) (get value %) (at %)))
              (json/sorted-keys value)))))

(defn problems
  "Says what is wrong with the value at `path`, a sentence for each fault."
  [schema value path]
  (if (boolean? schema)
    (when-not schema [(say :schema.false {:path path})])
    (concat
      (for [[k holds?] checks
            :when (and (contains? schema k) (not (holds? (schema k) value)))]
        (say (keyword (str "schema." (name k))) {:path path :wanted (json/encode (schema k))}))
      (when (map? value)
        (property-problems schema value path))
      (when (sequential? value)
        (mapcat #(problems (for-items schema) %1 (str path "[" %2 "]")) value (range))))))

(defn fits? [schema value]
  (empty? (problems schema value "")))

(defn summary
  "The first few problems on one line, or nil if there are none."
  [found]
  (some->> (seq found) (take (:problems_shown limits)) (str/join "; ")))
