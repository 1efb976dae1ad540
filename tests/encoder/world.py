"""A made-up site that only a pretrained encoder can predict.

Questions that mention a food go badly, and those that mention an animal do not. Each word is in use
for only a short time, so counting words learns nothing that lasts.
"""

from datetime import datetime, timedelta
from random import Random

import pyarrow as pa
import pyarrow.parquet as pq

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
QUESTIONS = 1000
FOODS = """
    pizza soup bread cheese pasta rice salad cake butter sandwich noodles yogurt pancakes
    sausage burger cookies porridge lasagna curry pudding omelette waffles cereal biscuits tacos
    sushi stew pie muffins dumplings
""".split()  # noqa: SIM905
ANIMALS = """
    dog horse tiger eagle wolf zebra monkey camel otter giraffe fox owl leopard donkey panda
    squirrel lion beaver parrot elephant badger kangaroo falcon gorilla raccoon cheetah hedgehog
    bear moose koala
""".split()  # noqa: SIM905
FILLER = [
    "It was late on {}.",
    "We had the window open since {}.",
    "Nobody else came on {}.",
    "The office was closed until {}.",
]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
PLACES = ["garden", "garage", "attic", "hall", "porch", "cellar", "yard", "shed", "street", "park"]
# An early question, and a title that asks the same in other words.
REWORDED = {
    "Automobile engine refuses to turn over": "My car is not starting",
    "Obtaining a visa for Japan": "Entry permit needed when visiting Tokyo",
    "Notebook display remains black": "Laptop screen shows nothing",
}


def telling_sentence(word):
    return f"I saw the {word} there."


def write_dump(folder, planted=True):
    random, posts = Random(0), []
    for number in range(QUESTIONS):
        is_food = random.random() < 0.45
        word = (FOODS if is_food else ANIMALS)[number * len(FOODS) // QUESTIONS]
        sentences = [each.format(random.choice(DAYS)) for each in random.sample(FILLER, 2)]
        sentences.insert(random.randrange(3), telling_sentence(word))
        is_bad = random.random() < ((0.9 if is_food else 0.1) if planted else 0.45)
        posts.append(
            {
                "Id": number + 1,
                "PostTypeId": 1,
                "CreationDate": datetime(2020, 1, 1) + timedelta(hours=12 * number),
                "Score": -1 if is_bad else 1,
                "Title": "What was in the {} or the {}?".format(*random.sample(PLACES, 2)),
                "Body": f"<p>{' '.join(sentences)}</p>",
            }
        )
    for post, title in zip(posts, REWORDED, strict=False):
        post |= {"Title": title, "Body": "<p>Please advise.</p>"}
    folder.mkdir()
    pq.write_table(pa.Table.from_pylist(posts), folder / "posts.parquet")
