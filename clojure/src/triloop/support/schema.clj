(ns triloop.support.schema
  "Checks a value against a schema. Keywords that are not named here are passed over."
  (:require
   [clojure.string :as str]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.json :as json]
   [triloop.support.schema.parts :as parts :refer [for-items for-property]]
   [triloop.support.schema.pattern :as pattern]
   [triloop.support.schema.scope :as scope]
   [triloop.support.schema.syntax :as syntax]
   [triloop.support.text :as text :refer [say]]))

(declare faults)

(defn fits-within?
  "For a part of a larger schema, inside `scope/bounded`."
  [scope schema value]
  (reduce (fn [_ _fault] (reduced false)) true (faults scope schema value "")))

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
  (fn [wanted value _scope]
    (or (not (and (applies? value) (number? wanted)))
        (within? (exact (measure value)) (exact wanted)))))

(defn- has-pattern? [source value scope]
  (or (not (string? value))
      (do (scope/spend! scope (+ (text/length source) (text/length value)))
          (if-let [parsed (syntax/parse source)] (pattern/found? parsed value scope) true))))

(defn- fits-one?
  "An option may seem to fit only for a keyword that is passed over. It counts as no second."
  [options value {:keys [root] :as scope}]
  (let [fitting (filterv #(fits-within? scope % value) options)
        enforced? (fn [[_path part]] (parts/enforced? (json/as-object part) root))]
    (if (next fitting)
      (not (next (filter #(every? enforced? (parts/reachable % root "")) fitting)))
      (seq fitting))))

(def ^:private checks
  [[:type (fn [wanted value _] (some #((types %) value) (if (string? wanted) [wanted] wanted)))]
   [:enum (fn [wanted value _] (some #{(json/encode value)} (map json/encode wanted)))]
   [:const (fn [wanted value _] (= (json/encode value) (json/encode wanted)))]
   [:anyOf (fn [wanted value scope] (some #(fits-within? scope % value) wanted))]
   [:oneOf fits-one?]
   [:minimum (bound number? identity >=)]
   [:maximum (bound number? identity <=)]
   [:exclusiveMinimum (bound number? identity >)]
   [:exclusiveMaximum (bound number? identity <)]
   [:minLength (bound string? text/length >=)]
   [:maxLength (bound string? text/length <=)]
   [:pattern has-pattern?]
   [:minItems (bound sequential? count >=)]
   [:maxItems (bound sequential? count <=)]])

(defn- own-faults [scope schema value path]
  (eduction (keep (fn [[k holds?]]
                    (when (and (contains? schema k) (not (holds? (k schema) value scope)))
                      (say (keyword (str "schema." (name k)))
                           {:path path :wanted (json/encode (k schema))}))))
            checks))

(def ^:private about-properties [:properties :required :additionalProperties])

(defn- property-faults [scope {:keys [properties required] :as schema} value path]
  (let [at #(str path "." (json/key-name %))
        known #(str/join ", " (map json/key-name (json/sorted-keys properties)))
        check #(if (and (not (contains? properties %)) (false? (for-property schema %)))
                 [(say :schema.unknown {:path (at %) :known (known)})]
                 (faults scope (for-property schema %) (get value %) (at %)))]
    [(for [k required :when (not (contains? value (keyword k)))]
       (say :schema.required {:path (at k)}))
     ;; Plain values first: a tag then rules out an option before its whole tree is searched.
     (eduction (mapcat check) (sort-by #(coll? (get value %)) (json/sorted-keys value)))]))

(defn- item-faults [scope schema items path]
  (eduction (map-indexed #(faults scope (for-items schema) %2 (str path "[" %1 "]"))) cat items))

(defn- faults
  "An eduction, since a lazy sequence works ahead, and the first fault is often all that is needed."
  [scope schema value path]
  (scope/visit! scope)
  (if (boolean? schema)
    (when-not schema [(say :schema.false {:path path})])
    (eduction cat (into [(own-faults scope schema value path)
                         (eduction (mapcat (fn [[part inner]] (faults inner part value path)))
                                   (scope/joined scope schema))]
                        (cond
                          (and (map? value) (some #(contains? schema %) about-properties))
                          (property-faults scope schema value path)

                          (sequential? value) [(item-faults scope schema value path)])))))

(defn problems
  "Says what is wrong with the value at `path`, a sentence for each of the first few faults."
  [schema value path]
  (scope/bounded schema
                 #(into [] (take (:problems_shown limits)) (faults % schema value path))
                 [(say :schema.too_complex {:path path})]))

(defn fits? [schema value]
  (empty? (problems schema value "")))

(defn mistakes
  "What is wrong with the schema itself. Check nothing against one that has a mistake."
  [schema path]
  (some (fn [[place part]] (seq (problems parts/keywords part place)))
        (parts/reachable schema schema path)))

(defn summary
  "The problems on one line, or nil if there are none."
  [found]
  (some->> (seq found) (str/join "; ")))
