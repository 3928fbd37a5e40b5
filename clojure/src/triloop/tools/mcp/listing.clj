(ns triloop.tools.mcp.listing
  "From what a server lists to what a model's API accepts. One odd tool would fail every request."
  (:require
   [clojure.string :as str]
   [triloop.support.json :as json :refer [as-string]]
   [triloop.support.schema :as schema]
   [triloop.support.text :as text :refer [say]]
   [triloop.tools.mcp.rpc :refer [bounds mcp]]))

(defn legal [written]
  (str/replace written #"[^A-Za-z0-9_-]" "_"))

(defn- with-digest [plain pair]
  (let [room (min (count plain) (- (:name_chars bounds) 9))]
    (str (subs plain 0 room) "_" (subs (text/digest (json/encode pair)) 0 8))))

(defn names
  "SERVER__TOOL for each pair. One that is too long, or clashes, ends in a digest."
  [pairs taken]
  (let [written (map #(str/join "__" %) pairs)
        as-written (frequencies (concat taken written))
        as-legal (frequencies (concat taken (map legal written)))]
    (for [[pair whole] (map vector pairs written)
          :let [plain (legal whole)
                uses (if (= plain whole) as-written as-legal)]]
      (if (and (<= (count plain) (:name_chars bounds)) (= 1 (uses plain)))
        plain
        (with-digest plain pair)))))

(defn input-schema
  "Go writes an empty list or map as null."
  [{schema :inputSchema}]
  (if (or (nil? schema) (map? schema)) (json/without-nils schema) schema))

(defn flaw
  "Why this tool cannot be offered."
  [tool]
  (let [wanted (input-schema tool)]
    (cond
      (empty? (as-string (:name tool))) (say :mcp.no_name)
      (not (and (map? wanted) (= "object" (:type wanted "object")))) (say :mcp.no_object)
      (> (text/length (json/encode wanted)) (:schema_chars bounds)) (say :mcp.long_schema bounds)
      :else (when-let [found (schema/summary (schema/mistakes wanted "inputSchema"))]
              (say :input.invalid {:problems found})))))

(defn- with-items
  "An array must have one schema for its items."
  [value]
  (cond
    (vector? value) (mapv with-items value)
    (map? value) (cond-> (reduce #(update %1 %2 with-items) value (keys value))
                   (some #{"array"} (flatten [(:type value)]))
                   (update :items #(or (json/as-object %) {})))
    :else value))

(defn definition
  "The description and parameters. What may not be at a schema's top is told in words."
  [tool]
  (let [wanted (input-schema tool)
        moved (select-keys wanted (map keyword (:not_at_the_top mcp)))
        description (text/cut (as-string (:description tool)) (:description_chars bounds))]
    {:description (if (seq moved)
                    (say :mcp.also {:description description :schema (json/encode moved)})
                    description)
     :parameters (with-items (merge {:type "object" :properties {}}
                                    (apply dissoc wanted (keys moved))))}))
