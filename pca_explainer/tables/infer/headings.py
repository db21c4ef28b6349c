"""What a heading says of its column. Each pattern matches a whole one, as `words_of` gives it."""

import re
from functools import lru_cache

from pca_explainer.tables.wording import words_of

_CLASSES = "class|label|cluster|category|species|group|type|klasse|gruppe|classe|groupe|clase|grupo"
_CLASSES_ALONE = "target|outcome|diagnosis|variety|cultivar|treatment|batch|digit|класс|группа|类别"
_KINDS = (
    f"{_CLASSES}|{_CLASSES_ALONE}|kind|grp|condition|segment|genus|breed|strain|genotype|tissue"
    "|sex|gender|region|continent|country|island|site|habitat|season"
    "|espèce|variété|catégorie|traitement|sexe|région|pays|saison"
    "|especie|variedad|categoría|tipo|tratamiento|condición|sexo|género|región|país"
    "|sorte|typ|kategorie|behandlung|geschlecht|espécie|categoria|tratamento|região"
    "|specie|gruppo|trattamento|sesso|regione|soort|groep|вид|тип|пол|регион|种类|组别|性别|地区"
)
_THING = (
    "row|obs|observation|case|record|entry|sample|subject|participant|respondent|patient|student"
    "|pupil|person|individual|specimen|customer|user|passenger|employee|player|item|product|order"
    "|serial|roll|account|ticket|invoice|phone|matric|matr|candidate|s|sr|sl|lfd"
)
_YEAR = "year|yr|jahr|année|annee|año|ano|anno|jaar|år|rok|год|年|年份"

KIND = rf"(\w+ )?({_KINDS})(s|es)?( (id|no|number|code))?|({_KINDS}) (of|de|di) .+|y"
"""Its words may be published though the teacher did not choose them."""
SECOND_KIND = "sex|gender|batch|sexe|sexo|género|geschlecht|sesso"
"""The label only if no other kind is, wherever it stands."""
CLASS = rf"((\w+ )?({_CLASSES})|{_CLASSES_ALONE})( (id|no|number|code))?|labels|y (true|pred)"
"""The kinds under which a few whole numbers are codes. A "condition" may be a rating."""
OUTCOME = "target|label|outcome"
NAME = r"(\w+ )?(names?|nom|nombre|nome|naam)( of \w+)?|student|pupil|имя|姓名"
ID = (
    r"(.* )?(id|uid|uuid|pid|identifier)|id .*|unnamed \d+|(row ?)?names?|zip|postcode|fips"
    rf"|isbn|plz|matrikel\w*|kennung|编号|序号"
    rf"|({_THING}) ?(id|no|nr|num|number|#|index|code|code number)"
)
MAYBE_ID = (
    r"index|idx|no|nr|num|number|nummer|numéro|número|n°|№|#|key|номер|番号|level \d|(\w+ )?code"
    r"|row|obs|observation|case|record|sample|subject|participant|respondent|patient|student"
    r"|(tele)?phone|mobile|candidate|uin|username|login"
)
YEAR = rf"(?!.*\bper\b).*\b({_YEAR}|born|built|vintage|season)\b.*"
CALENDAR = (
    rf"(model |birth |fiscal )?({_YEAR})|month|day|week|weekday|quarter|day of (week|year)|monat"
    r"|mois|mes|(\w+ )?(date|datetime|timestamp|time stamp|datum|fecha|дата|日期)|date .*|dob"
)
DIFFERENCE = r".*\b(range|diff\w*|change|gain|net|profit|margin|ampl\w*)\b.*"
FIRST_COMPONENT = r"(pca?|principal component) ?[01]"
"""Dim1 and Dim2 may as well be the dimensions of a box."""
COMPONENT = r"(pca?|dim|comp|prin|principal component) ?\d+|fac\d+ \d+"
MEASURED_THING = r"(# )?(gene|otu|asv|probe|protein|peptide|transcript|taxon|metabolite)s? ?(id)?"
"""Such a table usually has its samples in columns."""
COORDINATE = "lat|lati|latitude|lon|long|lng|longi|longitude"


def says(heading: str, *patterns: str) -> bool:
    return any(re.fullmatch(pattern, _words(heading)) for pattern in patterns)


_words = lru_cache(maxsize=16)(words_of)
