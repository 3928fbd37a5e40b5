(ns triloop.tools.calculator
  "Exact arithmetic, by a parser that knows numbers and signs and nothing else.

      sum     = product {(\"+\" | \"-\") product}
      product = signed {(\"*\" | \"/\") signed}
      signed  = (\"+\" | \"-\") signed | operand [\"^\" signed]
      operand = number | \"(\" sum \")\"

  Each rule takes tokens, and gives its value with the tokens that are left."
  (:require
   [clojure.string :as str]
   [triloop.stop :as stop]
   [triloop.support.fixtures :as fixtures :refer [limits]]
   [triloop.support.text :as text :refer [say]]))

(def ^:private signs (update-keys (fixtures/read-json "calculator") (comp first name)))

(def ^:private number #"([0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([+-]?[0-9]+))?")

(def ^:private token (re-pattern (str number "|[^ \t\r\n]")))

(defn- past [problem limit]
  (stop/tool-error (say problem {:limit (limits limit)})))

(defn- unexpected [[token]]
  (stop/tool-error (if token (say :calculator.syntax {:token token}) (say :calculator.unfinished))))

(defn- divide [a b]
  (if (zero? b)
    (throw (stop/tool-error (say :calculator.zero)))
    (/ a b)))

(defn- raise [base exponent]
  (cond
    (neg? exponent) (divide 1N (raise base (- exponent)))
    (zero? exponent) 1N
    :else (let [half (raise base (quot exponent 2))]
            (* half half (if (odd? exponent) base 1)))))

(def ^:private too-large (raise 10N (:number_digits limits)))

(defn- parts [value]
  (if (ratio? value)
    [(abs (bigint (numerator value))) (bigint (denominator value))]
    [(abs value) 1N]))

(defn- size [value]
  (apply max (parts value)))

(defn- bits [n]
  (.bitLength (biginteger n)))

(defn- power
  "Refuses a huge power before working it out: 9^9^9 would take hours."
  [base exponent]
  (cond
    (ratio? exponent) (throw (stop/tool-error (say :calculator.exponent)))
    (> (* (dec (bits (size base))) (abs exponent)) (bits too-large))
    (throw (past :calculator.large :number_digits))
    :else (raise base exponent)))

(defn- operate [sign left right]
  (let [value (({"+" + "-" - "*" * "/" divide "^" power} sign) left right)]
    (if (< (size value) too-large)
      value
      (throw (past :calculator.large :number_digits)))))

(declare sum)

(defn- operand [[token & more :as tokens] depth]
  (if (= token "(")
    (let [[value tokens] (sum more (inc depth))]
      (if (= ")" (first tokens)) [value (rest tokens)] (throw (unexpected tokens))))
    (if-let [[_ digits exponent] (some->> token (re-matches number))]
      (let [scale (operate "^" 10N (bigint (or exponent 0)))]
        [(operate "*" (rationalize (bigdec digits)) scale) more])
      (throw (unexpected tokens)))))

(defn- signed [[token & more :as tokens] depth]
  (when (> depth (:expression_depth limits))
    (throw (past :calculator.deep :expression_depth)))
  (if (#{"+" "-"} token)
    (update (signed more (inc depth)) 0 #(operate token 0N %))
    (let [[value tokens] (operand tokens depth)]
      (if (= "^" (first tokens))
        (update (signed (rest tokens) (inc depth)) 0 #(operate "^" value %))
        [value tokens]))))

(defn- chain [rule sign? tokens depth]
  (loop [[value [sign & more :as tokens]] (rule tokens depth)]
    (if (sign? sign)
      (recur (update (rule more depth) 0 #(operate sign value %)))
      [value tokens])))

(defn- product [tokens depth]
  (chain signed #{"*" "/"} tokens depth))

(defn- sum [tokens depth]
  (chain product #{"+" "-"} tokens depth))

(defn- spell
  "Exact where the decimals end; otherwise rounded, to 15 significant places or more."
  [value]
  (let [[top bottom] (parts value)
        digits (comp count str)
        places (if (zero? (mod (raise 10N (* 4 (digits bottom))) bottom))
                 (* 4 (digits bottom))
                 (+ 15 (max 0 (- (digits bottom) (digits top)))))
        rounded (.divide (bigdec top) (bigdec bottom) (int places) java.math.RoundingMode/HALF_UP)]
    (str (when (neg? value) "-") (.toPlainString (.stripTrailingZeros rounded)))))

(defn calculate [expression]
  (when (> (text/length expression) (:expression_chars limits))
    (throw (past :calculator.long :expression_chars)))
  (let [plain (-> expression (str/escape signs) (str/replace "**" "^"))
        [value tokens] (sum (map first (re-seq token plain)) 0)]
    (if (seq tokens)
      (throw (unexpected tokens))
      (spell value))))
