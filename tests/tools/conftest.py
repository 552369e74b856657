import pytest

ABOUT = {
    "get_weather": ("Get the forecast for a city.", {"city": "The city"}),
    "send_email": ("Send an email.", {"to": "The recipient's address", "subject": "The subject line"}),
    "createCalendarEvent": ("Put a meeting on the calendar.", {"start": "When it begins"}),
    "fx.convert": ("Convert an amount between currencies.", {"amount": "How much"}),
    "book_flight": ("Book a flight between two airports.", {"origin": "The airport of departure"}),
    "find_restaurants": ("Find places to eat nearby.", {"cuisine": "The kind of food"}),
    "translate_text": ("Translate text into another language.", {"language": "The target language"}),
    "run_sql": ("Run a query on the database.", {"query": "The SQL statement"}),
    "play_song": ("Play music on the speakers.", {"artist": "Who sings it"}),
    "get_stock_price": ("Get the latest price of a share.", {"ticker": "The company's symbol"}),
    "open_issue": ("Open an issue in the bug tracker.", {"title": "What is wrong"}),
    "set_thermostat": ("Set the heating at home.", {"degrees": "The temperature wanted"}),
    "track_parcel": ("Tell where a parcel is.", {"number": "The tracking number"}),
    "resize_image": ("Make a picture larger or smaller.", {"width": "In pixels"}),
    "set_timer": ("Start a countdown.", {"minutes": "How long"}),
    "find_recipe": ("Find a recipe to cook.", {"ingredients": "What is in the kitchen"}),
    "order_taxi": ("Order a taxi ride.", {"address": "Where to be picked up"}),
    "read_file": ("Read a file on disk.", {"path": "Where it is"}),
}


@pytest.fixture(scope="session")
def tools():
    """As an MCP server lists them."""
    return [
        {
            "name": name,
            "description": description,
            "inputSchema": {
                "type": "object",
                "properties": {key: {"type": "string", "description": text} for key, text in keys.items()},
            },
        }
        for name, (description, keys) in ABOUT.items()
    ]
